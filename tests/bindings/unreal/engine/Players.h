// Stand-ins for Unreal's pawns, controllers and cameras.
#pragma once

#include "World.h"

enum class ECameraProjectionMode { Perspective, Orthographic };

struct FPostProcessSettings
{
    bool bOverride_DepthOfFieldFocalDistance = false, bOverride_DepthOfFieldFstop = false,
         bOverride_DepthOfFieldSensorWidth = false;
    float DepthOfFieldFocalDistance = 0, DepthOfFieldFstop = 4, DepthOfFieldSensorWidth = 24.576f;
};

struct FMinimalViewInfo
{
    FVector Location;
    FRotator Rotation;
    float FOV = 90, PerspectiveNearClipPlane = -1;
    float OrthoNearClipPlane = 0, OrthoFarClipPlane = 2097152, PostProcessBlendWeight = 0;
    bool bAutoCalculateOrthoPlanes = true, bUpdateOrthoPlanes = true;
    FVector2D OffCenterProjectionOffset;
    FPostProcessSettings PostProcessSettings;
};

class UCameraComponent : public USceneComponent
{
public:
    virtual void GetCameraView(float, FMinimalViewInfo &View)
    {
        View = {GetComponentLocation(), GetComponentQuat().Rotator(), FieldOfView};
        View.PostProcessBlendWeight = PostProcessBlendWeight;
        if (PostProcessBlendWeight > 0)
            View.PostProcessSettings = PostProcessSettings;
    }

    FPostProcessSettings PostProcessSettings;
    float PostProcessBlendWeight = 1;
    float FieldOfView = 90, AspectRatio = 1, OrthoWidth = 512;
    bool bUsePawnControlRotation = false, bConstrainAspectRatio = false;
    ECameraProjectionMode ProjectionMode = ECameraProjectionMode::Perspective;
};

class APawn : public AActor
{
public:
    AActor *GetController() const { return FakeController; }
    AActor *FakeController = nullptr;
    UCameraComponent *FakeCamera = nullptr;
};

struct UCharacterMovementComponent
{
    bool IsMovingOnGround() const { return true; }
    bool IsCrouching() const { return bFakeIsCrouching; }
    FVector GetGravityDirection() const { return {0, 0, -1}; }

    struct
    {
        FHitResult HitResult;
    } CurrentFloor;
    bool bFakeIsCrouching = false;
};

class ACharacter : public APawn
{
public:
    const UCharacterMovementComponent *GetCharacterMovement() const { return &FakeMovement; }
    UCharacterMovementComponent FakeMovement;
};

struct ULocalPlayer
{
    FVector2D Size{1, 1};
};
class APlayerCameraManager;

class APlayerController : public AActor
{
public:
    APawn *GetPawn() const { return FakePawn; }
    bool IsLocalController() const { return bFakeIsLocal; }
    const ULocalPlayer *GetLocalPlayer() const { return &FakePlayer; }
    void GetViewportSize(int32 &Width, int32 &Height) const
    {
        Width = 1920;
        Height = 1080;
    }
    FRotator GetControlRotation() const { return ControlRotation; }
    void SetControlRotation(const FRotator &Rotation) { ControlRotation = Rotation; }

    TObjectPtr<APlayerCameraManager> PlayerCameraManager;
    TArray<TObjectPtr<AActor>> HiddenActors;
    APawn *FakePawn = nullptr;
    ULocalPlayer FakePlayer;
    bool bFakeIsLocal = true;

private:
    FRotator ControlRotation;
};

struct FTViewTarget
{
    TObjectPtr<AActor> Target;
    FMinimalViewInfo POV;
};

class APlayerCameraManager : public AActor
{
public:
    // By default a server is sent its players' views, and does not work them out.
    void UpdateCamera(float DeltaTime)
    {
        if (PCOwner->IsLocalController())
            DoUpdateCamera(DeltaTime);
    }
    AActor *GetViewTarget() const { return PendingViewTarget.Target ? PendingViewTarget.Target : ViewTarget.Target; }
    void SetGameCameraCutThisFrame() { ++FakeCuts; }
    void SetManualCameraFade(float Amount, FLinearColor Color, bool)
    {
        bEnableFading = true;
        FadeAmount = Amount;
        FadeColor = Color;
    }
    void StopCameraFade() { bEnableFading = false; }

    TObjectPtr<APlayerController> PCOwner;
    FTViewTarget ViewTarget, PendingViewTarget;
    float FadeAmount = 0;
    FLinearColor FadeColor;
    bool bEnableFading = false;
    // A manager starts with the level's color scale turned on.
    bool bEnableColorScaling = true;
    FVector ColorScale = FVector::OneVector;
    int FakeCuts = 0;

protected:
    // During a blend each of the two targets is asked, with the whole step.
    virtual void DoUpdateCamera(float DeltaTime)
    {
        for (FTViewTarget *Each : {&ViewTarget, &PendingViewTarget}) {
            if (Each->Target)
                UpdateViewTargetInternal(*Each, DeltaTime);
        }
    }

    virtual void UpdateViewTargetInternal(FTViewTarget &OutVT, float DeltaTime)
    {
        const APawn *Pawn = Cast<APawn>(OutVT.Target);
        if (Pawn && Pawn->FakeCamera && Pawn->FakeCamera->bFakeIsActive)
            Pawn->FakeCamera->GetCameraView(DeltaTime, OutVT.POV);
        else
            OutVT.POV = {OutVT.Target->GetActorLocation(), {}};
    }
};
