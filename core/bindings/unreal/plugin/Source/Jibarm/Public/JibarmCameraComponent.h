#pragma once

#include "Camera/CameraComponent.h"
#include "CoreMinimal.h"
#include "GameplayTagContainer.h"
#include "Templates/PimplPtr.h"

#include <jibarm/jibarm.h>

#include "JibarmCameraComponent.generated.h"

class APlayerController;
class UJibarmExport;
struct FJibarmSession;

/** In the order of jibarm_event_type. */
UENUM(BlueprintType)
enum class EJibarmEvent : uint8 {
    ModeActivated,
    ModeDeactivated,
    StateEntered,
    ActionPressed,
    ActionReleased,
    TargetReached,
    ZoneEntered,
    ZoneLeft,
    StageReached,
    NetworkReport,
    Warning,
    ShotStarted,
    ShotHeld,
    Cue,
    SequenceEnded
};

DECLARE_DYNAMIC_MULTICAST_DELEGATE_TwoParams(FJibarmEventSignature, EJibarmEvent, Type, const FString &, Name);

/** Plays an export for its owner. A call that the runtime refuses changes nothing, and logs why under LogJibarm. */
UCLASS(ClassGroup = Camera, meta = (BlueprintSpawnableComponent))
class JIBARM_API UJibarmCameraComponent : public UCameraComponent
{
    GENERATED_BODY()

public:
    UJibarmCameraComponent();

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Jibarm")
    TObjectPtr<UJibarmExport> Export;

    /** Whose zones, rails and placed cameras count. Empty is the project's own. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Jibarm", meta = (GetOptions = "GetLevelNames"))
    FString Level;

    /** Where the designer's level is in the world. It is read as the camera starts. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Jibarm")
    FVector LevelOrigin = FVector::ZeroVector;

    /** How far that level is turned. An imported Y-up mesh that was not turned again has -90. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Jibarm")
    double LevelYaw = -90;

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Jibarm")
    TEnumAsByte<ECollisionChannel> CollisionChannel = ECC_Camera;

    /** Hides the subject from its player while the camera is too close. Turn it off to fade by GetSubjectOpacity. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Jibarm")
    bool bHideSubject = true;

    /** Keeps the last 30 seconds, for SaveRecentTake. It is read as the camera starts. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Jibarm")
    bool bKeepRecent = true;

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Jibarm")
    bool bDrawDebugLines = false;

    /** Lets Jibarm's editor tune this camera and watch it. A Shipping build never links. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Jibarm|Live Link")
    bool bLiveLink = false;

    /** What Jibarm's editor lists it as. Empty is the owner's name and the project's. It is read as the link starts. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Jibarm|Live Link")
    FString LinkName;

    /** Where Jibarm's editor listens. It is read as the link starts. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Jibarm|Live Link")
    FString LinkAddress = TEXT("ws://127.0.0.1:47474");

    /** The pairing code that it shows, for a game on another machine. It is read as the link starts. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Jibarm|Live Link")
    FString LinkCode;

    UPROPERTY(BlueprintAssignable, Category = "Jibarm")
    FJibarmEventSignature OnEvent;

    /** While playing, with the subject on a floor: logs what is wrong with what the camera collides with. */
    UFUNCTION(BlueprintCallable, CallInEditor, Category = "Jibarm", meta = (DisplayName = "Check My Collision"))
    void CheckCollision();

    /** While playing: writes a take into Saved/Jibarm. */
    UFUNCTION(BlueprintCallable, CallInEditor, Category = "Jibarm",
              meta = (DisplayName = "Save The Last 30 Seconds As A Take"))
    void SaveRecentTake();

    /** Turns the aim with the project's sensitivities, in place of the controller's yaw and pitch input. */
    UFUNCTION(BlueprintCallable, Category = "Jibarm|Input")
    void Look(FVector2D Mouse, FVector2D Stick);

    /** The direction to move in, which holds through a cut. Call it once a frame, also with the stick at rest. */
    UFUNCTION(BlueprintCallable, Category = "Jibarm|Input")
    FVector Steer(FVector2D Stick);

    UFUNCTION(BlueprintCallable, Category = "Jibarm|Input")
    void SetAction(const FString &Action, bool bHeld);

    UFUNCTION(BlueprintCallable, Category = "Jibarm")
    void SetParameter(const FString &Parameter, double Value);

    UFUNCTION(BlueprintCallable, Category = "Jibarm")
    void SetChoice(const FString &Parameter, const FString &Value);

    /** The subject's own tags count without this, if it is a Gameplay Tag Asset Interface. */
    UFUNCTION(BlueprintCallable, Category = "Jibarm")
    void AddGameplayTag(FGameplayTag Tag);

    UFUNCTION(BlueprintCallable, Category = "Jibarm")
    void RemoveGameplayTag(FGameplayTag Tag);

    /** Asks for a mode. Each asker, such as "weapon", has one, and the latest wins. */
    UFUNCTION(BlueprintCallable, Category = "Jibarm")
    void SetOverride(const FString &Asker, const FString &Mode);

    UFUNCTION(BlueprintCallable, Category = "Jibarm")
    void ClearOverride(const FString &Asker);

    UFUNCTION(BlueprintCallable, Category = "Jibarm")
    void PlayShake(const FString &Shake, double Scale = 1.0);

    /** Any event of a take, such as {"fade": {"time": 2}}, in the files' units. */
    UFUNCTION(BlueprintCallable, Category = "Jibarm")
    void Request(const FString &Json);

    /** Call this after putting the subject somewhere else, so that the view does not chase it. */
    UFUNCTION(BlueprintCallable, Category = "Jibarm")
    void Teleport();

    /** Until it is removed or destroyed, the actor can be locked on to. With a weight it is also framed. */
    UFUNCTION(BlueprintCallable, Category = "Jibarm|Lock-on")
    void AddTarget(AActor *Actor, double Radius = 50.0, double Weight = 0.0);

    UFUNCTION(BlueprintCallable, Category = "Jibarm|Lock-on")
    void RemoveTarget(AActor *Actor);

    /** One of the targets, or none to let go. */
    UFUNCTION(BlueprintCallable, Category = "Jibarm|Lock-on")
    void SetLockedTarget(AActor *Actor);

    UFUNCTION(BlueprintPure, Category = "Jibarm|Lock-on")
    AActor *GetLockedTarget();

    /** Gives a role to an actor, for the sequence that plays or else the next. A shot of that role cuts. */
    UFUNCTION(BlueprintCallable, Category = "Jibarm|Sequences")
    bool BindRole(const FString &RoleName, AActor *Actor);

    /** Plays over every other mode. A role that has no actor goes to the subject, if the sequence says so. */
    UFUNCTION(BlueprintCallable, Category = "Jibarm|Sequences", meta = (AutoCreateRefTerm = "Actors"))
    bool PlaySequence(const FString &Sequence, const TMap<FString, AActor *> &Actors);

    /** Goes on to the next shot, also from one that holds. */
    UFUNCTION(BlueprintCallable, Category = "Jibarm|Sequences")
    void NextShot();

    /** Ends the sequence. The cues that are left still come. */
    UFUNCTION(BlueprintCallable, Category = "Jibarm|Sequences")
    void SkipSequence();

    /** Breaks the sequence off, with no more cues. */
    UFUNCTION(BlueprintCallable, Category = "Jibarm|Sequences")
    void StopSequence();

    /** The one that plays, or nothing. */
    UFUNCTION(BlueprintPure, Category = "Jibarm|Sequences")
    FString GetSequence();

    UFUNCTION(BlueprintPure, Category = "Jibarm")
    FString GetMode();

    /** How much of the view, from 0 to 1, comes from modes whose tag is within this one. */
    UFUNCTION(BlueprintPure, Category = "Jibarm")
    double GetTagShare(FGameplayTag Tag);

    UFUNCTION(BlueprintPure, Category = "Jibarm")
    double GetOutput(const FString &Output);

    UFUNCTION(BlueprintPure, Category = "Jibarm")
    double GetSubjectOpacity() const { return View.subject_opacity; }

    /** The picture's center line without shakes, to aim a weapon along. */
    UFUNCTION(BlueprintPure, Category = "Jibarm")
    void GetAimRay(FVector &Origin, FVector &Direction) const;

    UFUNCTION()
    TArray<FString> GetLevelNames() const;

    /** For the rest of the C API. It is null outside play, and until there is an export. */
    jibarm_camera *GetHandle();
    const jibarm_view &GetView() const { return View; }
    bool HasView() const { return bHasView; }

    /** One frame. The component's tick calls this, unless a camera manager does. Both pointers may be null. */
    void Advance(float DeltaTime, AActor *Subject, APlayerController *Player);

    void TickComponent(float DeltaTime, ELevelTick TickType, FActorComponentTickFunction *TickFunction) override;
    void Deactivate() override;
    void EndPlay(EEndPlayReason::Type Reason) override;
    void ApplyWorldOffset(const FVector &Offset, bool bWorldShift) override;
    void GetCameraView(float DeltaTime, FMinimalViewInfo &DesiredView) override;

private:
    APlayerController *FindPlayer() const;
    void ShowView();
    void ShowLens(FMinimalViewInfo &DesiredView) const;
    void TellEvents();

    TPimplPtr<FJibarmSession> Session;
    jibarm_view View = {};
    bool bHasView = false;
};
