#include "JibarmSession.h"

#include "GameFramework/Character.h"
#include "GameFramework/CharacterMovementComponent.h"
#include "GameplayTagAssetInterface.h"
#include "JibarmCalls.h"
#include "JibarmCameraComponent.h"
#include "JibarmExport.h"
#include "Misc/App.h"

using namespace JibarmCalls;

FJibarmSession::~FJibarmSession()
{
#if !UE_BUILD_SHIPPING
    // Ending the editor's requests could ask a world that is half gone.
    World.Subject = nullptr;
    Link.Reset();
#endif
    if (Camera)
        jibarm_camera_destroy(Camera);
}

void FJibarmSession::Load(UJibarmExport &Export, const jibarm_camera_options &Options)
{
    if (Playing.Get() == &Export && Revision == Export.GetRevision())
        return;
    Playing = &Export;
    Revision = Export.GetRevision();
    jibarm_bundle *Bundle = Export.GetBundle();
    if (!Bundle || World.bIsLinked)
        return;

    if (Camera) {
        TellTags(nullptr);
        Succeeded(jibarm_camera_set_bundle(Camera, Bundle, 0.3));
    } else if (Succeeded(jibarm_camera_create(Bundle, &Options, &Camera))) {
        jibarm_camera_set_collision(Camera, &FJibarmWorld::Sweep, nullptr, &World);
    }
    UseNames(Bundle);
}

void FJibarmSession::CarryLink([[maybe_unused]] const UJibarmCameraComponent &Component)
{
#if !UE_BUILD_SHIPPING
    if (!Component.bLiveLink) {
        Link.Reset();
    } else if (!Link) {
        const FString Own = Component.GetOwner()->GetActorNameOrLabel() + TEXT(" in ") + FApp::GetProjectName();
        Link = MakePimpl<FJibarmEditorLink>(Camera, Component.LinkName.IsEmpty() ? Own : Component.LinkName,
                                            Component.LinkAddress, Component.LinkCode);
    }
    if (jibarm_bundle *Bundle = Link ? Link->Poll() : nullptr) {
        TellTags(nullptr);
        UseNames(Bundle);
        jibarm_bundle_destroy(Bundle);
    }
    World.bIsLinked = Link && Link->IsLinked();
#endif
}

void FJibarmSession::UseNames(jibarm_bundle *Bundle)
{
    Sockets.Bind(Camera, NamesOf(Bundle, JIBARM_NAMES_SOCKETS));
    Tags.Reset();
    for (const FString &Name : NamesOf(Bundle, JIBARM_NAMES_TAGS))
        Tags.Add({Name, FGameplayTag::RequestGameplayTag(FName(*Name), false)});
}

void FJibarmSession::TellLevel(const FString &NewLevel)
{
    if (Level.Equals(NewLevel))
        return;
    Level = NewLevel;
    Succeeded(jibarm_camera_set_level(Camera, TCHAR_TO_UTF8(*Level)));
}

void FJibarmSession::TellSubject(AActor *Subject)
{
    bTeleports |= bHasFollowed && World.Subject.Get() != Subject;
    World.Subject = Subject;
    TellTags(Subject);
    if (!Subject && bHasSubject)
        jibarm_camera_clear_subject(Camera);
    bHasSubject = Subject != nullptr;
    if (!Subject)
        return;

    const jibarm_subject Body = World.Describe(*Subject);
    Succeeded(bTeleports ? jibarm_camera_teleport(Camera, &Body, 0) : jibarm_camera_set_subject(Camera, &Body));
    Sockets.Tell(Camera, *Subject);
    bTeleports = false;
    bHasFollowed = true;

    const ACharacter *Character = Cast<ACharacter>(Subject);
    const UCharacterMovementComponent *Movement = Character ? Character->GetCharacterMovement() : nullptr;
    if (bIsCrouching != (Movement && Movement->IsCrouching())) {
        bIsCrouching = !bIsCrouching;
        Succeeded(jibarm_camera_set_choice(Camera, "stance", bIsCrouching ? "crouch" : "stand"));
    }
}

void FJibarmSession::TellTags(const AActor *Subject)
{
    const IGameplayTagAssetInterface *Tagged = Cast<IGameplayTagAssetInterface>(Subject);
    for (FBoundTag &Each : Tags) {
        if (Each.bIsHeld == (Tagged && Each.Tag.IsValid() && Tagged->HasMatchingGameplayTag(Each.Tag)))
            continue;
        Each.bIsHeld = !Each.bIsHeld;
        Succeeded((Each.bIsHeld ? jibarm_camera_add_tag : jibarm_camera_remove_tag)(Camera, TCHAR_TO_UTF8(*Each.Name)));
    }
}

void FJibarmSession::TellTargets()
{
    for (int32 Index = Targets.Num() - 1; Index >= 0; --Index) {
        jibarm_focus &Target = Targets[Index];
        const AActor *Actor = World.FindActor(Target.object);
        if (Actor)
            Target.position = ToJibarm(Actor->GetActorLocation());
        if (Actor && Succeeded(jibarm_camera_set_focus(Camera, &Target)))
            continue;
        jibarm_camera_remove_focus(Camera, Target.object);
        Targets.RemoveAt(Index);
    }
}
