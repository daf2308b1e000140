#include "JibarmCast.h"

#include "GameFramework/Actor.h"
#include "JibarmCalls.h"

using namespace JibarmCalls;

static bool PlaceActor(jibarm_camera *Camera, FJibarmWorld &World, const FString &Name, AActor &Actor)
{
    const jibarm_subject Body = World.Describe(Actor);
    jibarm_target Target;
    jibarm_target_init(&Target, sizeof Target);
    Target.position = Body.position;
    Target.rotation = Body.rotation;
    Target.radius = Body.radius;
    Target.half_height = Body.half_height;
    Target.object = Body.object;
    Target.up = Body.up;
    return Succeeded(jibarm_camera_set_target(Camera, TCHAR_TO_UTF8(*Name), &Target, nullptr));
}

bool FJibarmCast::Bind(jibarm_camera *Camera, FJibarmWorld &World, const FString &Role, AActor *Actor)
{
    const FString Target =
        Actor ? TEXT("actor/") + FString::FromInt(static_cast<int32>(Actor->GetUniqueID())) : FString(TEXT("player"));
    const int32 Earlier = Parts.Num();
    if (Actor && !PlaceActor(Camera, World, Target, *Actor))
        return false;
    if (Actor)
        Parts.Add({Role, Target, Actor});
    if (!Succeeded(jibarm_camera_bind_role(Camera, TCHAR_TO_UTF8(*Role), TCHAR_TO_UTF8(*Target)))) {
        if (Actor)
            Dismiss(Camera, Earlier);
        return false;
    }
    for (int32 Index = Earlier - 1; Index >= 0; --Index) {
        if (Parts[Index].Role.Equals(Role))
            Dismiss(Camera, Index);
    }
    bHasPlayed = false;
    return true;
}

void FJibarmCast::Tell(jibarm_camera *Camera, FJibarmWorld &World)
{
    const char *Sequence = "";
    uint32_t Modes = 0;
    jibarm_camera_get_sequence(Camera, &Sequence);
    jibarm_camera_get_stack(Camera, nullptr, 0, &Modes);
    bHasPlayed = bHasPlayed || *Sequence;
    const bool bIsOver = bHasPlayed && !*Sequence && Modes <= 1;
    for (int32 Index = Parts.Num() - 1; Index >= 0; --Index) {
        AActor *Actor = Parts[Index].Actor.Get();
        if (bIsOver || !Actor || !PlaceActor(Camera, World, Parts[Index].Target, *Actor))
            Dismiss(Camera, Index);
    }
}

void FJibarmCast::Dismiss(jibarm_camera *Camera, int32 Index)
{
    const FString Target = Parts[Index].Target;
    Parts.RemoveAt(Index);
    // An actor may have two roles.
    for (const FPart &Other : Parts) {
        if (Other.Target.Equals(Target))
            return;
    }
    jibarm_camera_remove_target(Camera, TCHAR_TO_UTF8(*Target));
}
