// The component's frame. JibarmCameraRequests.cpp has what Blueprints call.
#include "JibarmCameraComponent.h"

#include "DrawDebugHelpers.h"
#include "Engine/World.h"
#include "GameFramework/Pawn.h"
#include "GameFramework/PlayerController.h"
#include "JibarmCalls.h"
#include "JibarmExport.h"
#include "JibarmSession.h"

using namespace JibarmCalls;

static_assert(static_cast<int32>(EJibarmEvent::SequenceEnded) == JIBARM_EVENT_SEQUENCE_ENDED);

static void DrawLines(const UWorld *World, jibarm_camera *Camera)
{
    jibarm_line Lines[256];
    uint32_t Count = 0;
    jibarm_camera_get_debug_lines(Camera, Lines, UE_ARRAY_COUNT(Lines), &Count);
    for (uint32_t Index = 0; Index < Count; ++Index) {
        DrawDebugLine(World, ToUnreal(Lines[Index].from), ToUnreal(Lines[Index].to),
                      FColor(Lines[Index].color | 0xFF000000u));
    }
}

UJibarmCameraComponent::UJibarmCameraComponent()
{
    // After everything has moved, and before the camera managers ask for their views.
    PrimaryComponentTick.bCanEverTick = true;
    PrimaryComponentTick.TickGroup = TG_PostPhysics;
    SetUsingAbsoluteLocation(true);
    SetUsingAbsoluteRotation(true);
    View.subject_opacity = 1;
}

jibarm_camera *UJibarmCameraComponent::GetHandle()
{
    // An actor's BeginPlay event may make requests before this component's own has run.
    if (!Session && GetWorld() && GetWorld()->IsGameWorld())
        Session = MakePimpl<FJibarmSession>();
    if (Session && Export && GetWorld()) {
        jibarm_camera_options Options;
        jibarm_camera_options_init(&Options, sizeof Options);
        Options.level_origin = ToJibarm(LevelOrigin - FVector(GetWorld()->OriginLocation));
        Options.level_yaw = LevelYaw;
        Session->Load(*Export, Options);
    }
    return Session ? Session->Camera : nullptr;
}

void UJibarmCameraComponent::TickComponent(float DeltaTime, ELevelTick TickType,
                                           FActorComponentTickFunction *TickFunction)
{
    Super::TickComponent(DeltaTime, TickType, TickFunction);
    APlayerController *Player = FindPlayer();
    // Bots and other machines' players have this component too, and cost nothing until they are looked through.
    if (bHasView || !Cast<APawn>(GetOwner()) || (Player && Player->IsLocalController()))
        Advance(DeltaTime, GetOwner(), Player);
}

APlayerController *UJibarmCameraComponent::FindPlayer() const
{
    const APawn *Pawn = Cast<APawn>(GetOwner());
    return Pawn ? Cast<APlayerController>(Pawn->GetController()) : nullptr;
}

void UJibarmCameraComponent::Advance(float DeltaTime, AActor *Subject, APlayerController *Player)
{
    jibarm_camera *Camera = GetHandle();
    if (!Export && Subject && Session && !Session->bHasAskedForExport) {
        Session->bHasAskedForExport = true;
        UE_LOG(LogJibarm, Warning, TEXT("%s has no Export, so it follows nothing"), *GetName());
    }
    if (!Camera || (!Subject && !bHasView))
        return;
    Session->World.Channel = CollisionChannel;
    Session->CarryLink(*this);
    Session->TellLevel(Level);
    Session->TellSubject(Subject);
    Session->TellTargets();
    Session->Roles.Tell(Camera, Session->World);
    Session->Player.BeforeUpdate(Camera, Player);
    jibarm_camera_set_debug(Camera, bDrawDebugLines);
    if (!Succeeded(jibarm_camera_update(Camera, DeltaTime)))
        return;
    // Not before the first update, or the take would open with an empty view at the origin.
    if (!bHasView && bKeepRecent)
        jibarm_camera_keep_recent(Camera, 30, Session->Sockets.CallsPerSecond());

    jibarm_view_init(&View, sizeof View);
    jibarm_camera_get_view(Camera, &View);
    bHasView = true;
    ShowView();
    Session->Player.AfterUpdate(Camera, View, bHideSubject && View.hide_subject ? Subject : nullptr);
    if (bDrawDebugLines)
        DrawLines(GetWorld(), Camera);
    TellEvents();
}

void UJibarmCameraComponent::ShowView()
{
    // With parallel rays, a shift is the same as a move.
    const FVector Shift = ToUnreal(View.right) * View.shift_x + ToUnreal(View.up) * (View.shift_y / View.aspect);
    SetWorldLocationAndRotation(ToUnreal(View.position) + Shift * (View.orthographic ? View.ortho_size : 0.0),
                                ToUnreal(View.rotation));
    bUsePawnControlRotation = false;
    FieldOfView = static_cast<float>(View.fov);
    // With the true aspect ratio, the angle is right whichever axis the project maintains.
    AspectRatio = static_cast<float>(View.aspect);
    bConstrainAspectRatio = FMath::Abs(View.aspect - Session->Player.GetAspect()) > 0.001;
    ProjectionMode = View.orthographic ? ECameraProjectionMode::Orthographic : ECameraProjectionMode::Perspective;
    OrthoWidth = static_cast<float>(View.ortho_size);
}

// On the view and not on the component, whose post-process settings stay the game's.
void UJibarmCameraComponent::ShowLens(FMinimalViewInfo &DesiredView) const
{
    if (View.orthographic) {
        DesiredView.bAutoCalculateOrthoPlanes = false;
        DesiredView.bUpdateOrthoPlanes = false;
        DesiredView.OrthoNearClipPlane = static_cast<float>(View.near_distance);
        DesiredView.OrthoFarClipPlane = static_cast<float>(View.far_distance);
        DesiredView.OffCenterProjectionOffset = FVector2D(0, 0);
        return;
    }
    DesiredView.PerspectiveNearClipPlane = static_cast<float>(View.near_distance);
    // Unreal's picture is 2 across.
    DesiredView.OffCenterProjectionOffset = FVector2D(2 * View.shift_x, 2 * View.shift_y);
    if (View.aperture <= 0 || View.focus_distance <= 0)
        return;
    FPostProcessSettings &Settings = DesiredView.PostProcessSettings;
    if (DesiredView.PostProcessBlendWeight <= 0) {
        Settings = FPostProcessSettings();
        DesiredView.PostProcessBlendWeight = 1;
    }
    Settings.bOverride_DepthOfFieldFocalDistance = true;
    Settings.DepthOfFieldFocalDistance = static_cast<float>(View.focus_distance);
    Settings.bOverride_DepthOfFieldFstop = true;
    Settings.DepthOfFieldFstop = static_cast<float>(View.aperture);
    Settings.bOverride_DepthOfFieldSensorWidth = true;
    Settings.DepthOfFieldSensorWidth = static_cast<float>(View.sensor_width);
}

void UJibarmCameraComponent::TellEvents()
{
    jibarm_event Events[256];
    uint32_t Count = 0;
    jibarm_camera_get_events(Session->Camera, Events, UE_ARRAY_COUNT(Events), &Count);
    // A listener may end play, and the names go with the camera.
    TArray<FString> Names;
    for (uint32_t Index = 0; Index < Count; ++Index)
        Names.Add(ToUnreal(Events[Index].name));
    for (int32 Index = 0; Index < Names.Num(); ++Index) {
        if (Events[Index].type == JIBARM_EVENT_WARNING) {
            UE_LOG(LogJibarm, Warning, TEXT("%s"), *Names[Index]);
        }
        OnEvent.Broadcast(static_cast<EJibarmEvent>(Events[Index].type), Names[Index]);
    }
}

// Unreal may ask twice in a frame, as during a blend of view targets, so this takes no time.
void UJibarmCameraComponent::GetCameraView(float DeltaTime, FMinimalViewInfo &DesiredView)
{
    // A camera that has not ticked yet is at the world's origin.
    if (!bHasView && PrimaryComponentTick.bCanEverTick)
        Advance(0, GetOwner(), FindPlayer());
    Super::GetCameraView(DeltaTime, DesiredView);
    if (bHasView)
        ShowLens(DesiredView);
}

void UJibarmCameraComponent::ApplyWorldOffset(const FVector &Offset, bool bWorldShift)
{
    Super::ApplyWorldOffset(Offset, bWorldShift);
    const jibarm_vec3 Shift = ToJibarm(Offset);
    if (bWorldShift && Session && Session->Camera)
        Succeeded(jibarm_camera_shift_origin(Session->Camera, &Shift));
}

// This stops the tick, which would otherwise have been the one to show the subject again and end a fade.
void UJibarmCameraComponent::Deactivate()
{
    Super::Deactivate();
    if (Session)
        Session->Player.Release();
    Teleport();
}

void UJibarmCameraComponent::EndPlay(EEndPlayReason::Type Reason)
{
    if (Session)
        Session->Player.Release();
    Session.Reset();
    bHasView = false;
    Super::EndPlay(Reason);
}
