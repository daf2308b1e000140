// What Blueprints and the two buttons ask of the component.
#include "JibarmCameraComponent.h"

#include "Engine/Engine.h"
#include "GameFramework/Actor.h"
#include "JibarmCalls.h"
#include "JibarmExport.h"
#include "JibarmSession.h"
#include "Misc/App.h"
#include "Misc/DateTime.h"
#include "Misc/FileHelper.h"
#include "Misc/Paths.h"

using namespace JibarmCalls;

template <typename FCall, typename... FArguments>
static bool Ask(UJibarmCameraComponent *Component, FCall Call, FArguments... Arguments)
{
    jibarm_camera *Camera = Component->GetHandle();
    if (!Camera) {
        UE_LOG(LogJibarm, Warning, TEXT("%s is not playing an export"), *Component->GetName());
    }
    return Camera && Succeeded(Call(Camera, Arguments...));
}

static void Announce(const FString &Words)
{
    UE_LOG(LogJibarm, Display, TEXT("%s"), *Words);
    if (GEngine)
        GEngine->AddOnScreenDebugMessage(-1, 15.0f, FColor::Yellow, Words);
}

void UJibarmCameraComponent::CheckCollision()
{
    const char *Report = "";
    if (Ask(this, jibarm_camera_check_collision, &Report))
        Announce(ToUnreal(*Report ? Report : "The collision has no faults."));
}

void UJibarmCameraComponent::SaveRecentTake()
{
    const FString Id = TEXT("played_") + FDateTime::Now().ToString(TEXT("%m%d_%H%M%S"));
    // Unreal's own paths are relative to its executable, which would tell the tester little.
    const FString Path =
        FPaths::ConvertRelativePathToFull(FPaths::ProjectSavedDir()) / TEXT("Jibarm") / Id + TEXT(".json");
    const char *Take = "";
    if (!Ask(this, jibarm_camera_get_recent, TCHAR_TO_UTF8(*Id), &Take))
        return;
    const bool bSaved =
        FFileHelper::SaveStringToFile(ToUnreal(Take), *Path, FFileHelper::EEncodingOptions::ForceUTF8WithoutBOM);
    Announce(FString(bSaved ? TEXT("Saved ") : TEXT("Could not write ")) + Path);
}

void UJibarmCameraComponent::Look(FVector2D Mouse, FVector2D Stick)
{
    // In real time, so that slow motion does not slow the stick.
    Ask(this, jibarm_camera_look, Mouse.X, Mouse.Y, Stick.X, Stick.Y, FApp::GetDeltaTime());
}

FVector UJibarmCameraComponent::Steer(FVector2D Stick)
{
    jibarm_vec3 Direction = {};
    Ask(this, jibarm_camera_steer, Stick.X, Stick.Y, &Direction);
    return ToUnreal(Direction);
}

void UJibarmCameraComponent::SetAction(const FString &Action, bool bHeld)
{
    Ask(this, jibarm_camera_set_action, TCHAR_TO_UTF8(*Action), bHeld);
}

void UJibarmCameraComponent::SetParameter(const FString &Parameter, double Value)
{
    Ask(this, jibarm_camera_set_parameter, TCHAR_TO_UTF8(*Parameter), Value);
}

void UJibarmCameraComponent::SetChoice(const FString &Parameter, const FString &Value)
{
    Ask(this, jibarm_camera_set_choice, TCHAR_TO_UTF8(*Parameter), TCHAR_TO_UTF8(*Value));
}

void UJibarmCameraComponent::AddGameplayTag(FGameplayTag Tag)
{
    Ask(this, jibarm_camera_add_tag, TCHAR_TO_UTF8(*Tag.ToString()));
}

void UJibarmCameraComponent::RemoveGameplayTag(FGameplayTag Tag)
{
    Ask(this, jibarm_camera_remove_tag, TCHAR_TO_UTF8(*Tag.ToString()));
}

void UJibarmCameraComponent::SetOverride(const FString &Asker, const FString &Mode)
{
    Ask(this, jibarm_camera_set_override, TCHAR_TO_UTF8(*Asker), TCHAR_TO_UTF8(*Mode));
}

void UJibarmCameraComponent::ClearOverride(const FString &Asker)
{
    Ask(this, jibarm_camera_clear_override, TCHAR_TO_UTF8(*Asker));
}

void UJibarmCameraComponent::PlayShake(const FString &Shake, double Scale)
{
    Ask(this, jibarm_camera_play_shake, TCHAR_TO_UTF8(*Shake), Scale, nullptr);
}

void UJibarmCameraComponent::Request(const FString &Json)
{
    Ask(this, jibarm_camera_request, TCHAR_TO_UTF8(*Json));
}

void UJibarmCameraComponent::Teleport()
{
    if (Session)
        Session->bTeleports = true;
}

void UJibarmCameraComponent::AddTarget(AActor *Actor, double Radius, double Weight)
{
    if (!Actor || !GetHandle())
        return;
    jibarm_focus Target;
    jibarm_focus_init(&Target, sizeof Target);
    Target.object = Session->World.NumberOf(*Actor);
    Target.radius = Radius;
    Target.weight = Weight;
    Session->Targets.RemoveAll([&](const jibarm_focus &Each) { return Each.object == Target.object; });
    Session->Targets.Add(Target);
    Session->TellTargets();
}

void UJibarmCameraComponent::RemoveTarget(AActor *Actor)
{
    if (!Actor || !GetHandle())
        return;
    const uint64 Object = Session->World.NumberOf(*Actor);
    if (Session->Targets.RemoveAll([&](const jibarm_focus &Each) { return Each.object == Object; }) > 0)
        Ask(this, jibarm_camera_remove_focus, Object);
}

void UJibarmCameraComponent::SetLockedTarget(AActor *Actor)
{
    Ask(this, jibarm_camera_set_lock, Actor ? Actor->GetUniqueID() : 0u);
}

AActor *UJibarmCameraComponent::GetLockedTarget()
{
    uint64_t Object = 0;
    return Ask(this, jibarm_camera_get_lock, &Object) ? Session->World.FindActor(Object) : nullptr;
}

bool UJibarmCameraComponent::BindRole(const FString &RoleName, AActor *Actor)
{
    if (!Actor || !GetHandle()) {
        UE_LOG(LogJibarm, Warning, TEXT("the role %s needs an actor, and a camera that is playing"), *RoleName);
        return false;
    }
    const bool bIsSubject = Actor == Session->World.Subject.Get() || Actor == GetOwner();
    return Session->Roles.Bind(Session->Camera, Session->World, RoleName, bIsSubject ? nullptr : Actor);
}

bool UJibarmCameraComponent::PlaySequence(const FString &Sequence, const TMap<FString, AActor *> &Actors)
{
    for (const auto &Each : Actors) {
        if (!BindRole(Each.Key, Each.Value))
            return false;
    }
    return Ask(this, jibarm_camera_play_sequence, TCHAR_TO_UTF8(*Sequence));
}

void UJibarmCameraComponent::NextShot()
{
    Ask(this, jibarm_camera_next_shot);
}

void UJibarmCameraComponent::SkipSequence()
{
    Ask(this, jibarm_camera_skip_sequence);
}

void UJibarmCameraComponent::StopSequence()
{
    Ask(this, jibarm_camera_stop_sequence);
}

FString UJibarmCameraComponent::GetSequence()
{
    const char *Sequence = "";
    Ask(this, jibarm_camera_get_sequence, &Sequence);
    return ToUnreal(Sequence);
}

FString UJibarmCameraComponent::GetMode()
{
    const char *Mode = "";
    Ask(this, jibarm_camera_get_mode, &Mode);
    return ToUnreal(Mode);
}

double UJibarmCameraComponent::GetTagShare(FGameplayTag Tag)
{
    double Share = 0;
    Ask(this, jibarm_camera_get_tag_share, TCHAR_TO_UTF8(*Tag.ToString()), &Share);
    return Share;
}

double UJibarmCameraComponent::GetOutput(const FString &Output)
{
    double Value = 0;
    Ask(this, jibarm_camera_get_output, TCHAR_TO_UTF8(*Output), &Value);
    return Value;
}

void UJibarmCameraComponent::GetAimRay(FVector &Origin, FVector &Direction) const
{
    Origin = ToUnreal(View.aim_origin);
    Direction = ToUnreal(View.aim_direction);
}

TArray<FString> UJibarmCameraComponent::GetLevelNames() const
{
    TArray<FString> Names = Export ? NamesOf(Export->GetBundle(), JIBARM_NAMES_LEVELS) : TArray<FString>();
    Names.AddUnique(FString());
    return Names;
}
