#include "JibarmWorld.h"

#include "CollisionQueryParams.h"
#include "CollisionShape.h"
#include "Components/CapsuleComponent.h"
#include "Engine/HitResult.h"
#include "Engine/World.h"
#include "GameFramework/CameraBlockingVolume.h"
#include "GameFramework/Character.h"
#include "GameFramework/CharacterMovementComponent.h"
#include "JibarmCalls.h"

using namespace JibarmCalls;

static jibarm_object_kind KindOf(const AActor *Actor)
{
    static const FName IgnoredTag(TEXT("IgnoreCameraCollision"));
    if (Actor && Actor->ActorHasTag(IgnoredTag))
        return JIBARM_OBJECT_IGNORED;
    if (Cast<APawn>(Actor))
        return JIBARM_OBJECT_CHARACTER;
    return Cast<ACameraBlockingVolume>(Actor) ? JIBARM_OBJECT_BLOCKER : JIBARM_OBJECT_WORLD;
}

static bool Accepts(const jibarm_filter &Filter, uint64 Object, jibarm_object_kind Kind)
{
    for (uint32_t Index = 0; Index < Filter.skipped_count; ++Index) {
        if (Filter.skipped[Index] == Object)
            return false;
    }
    return (Kind == JIBARM_OBJECT_CHARACTER ? Filter.characters : Filter.world) != 0;
}

jibarm_bool FJibarmWorld::Sweep(void *User, const jibarm_sweep *Path, const jibarm_filter *Filter, jibarm_hit *Hit)
{
    constexpr int32 MostPassed = 64;
    FJibarmWorld &Self = *static_cast<FJibarmWorld *>(User);
    const AActor *Followed = Self.Subject.Get();
    const UWorld *World = Followed ? Followed->GetWorld() : nullptr;
    if (!World)
        return 0;

    const FVector From = ToUnreal(Path->from), To = ToUnreal(Path->to);
    const FCollisionShape Sphere = FCollisionShape::MakeSphere(static_cast<float>(Path->radius));
    FCollisionQueryParams Params(SCENE_QUERY_STAT(Jibarm), false, Followed);
    // A query by channel ends at its first blocking hit, so it takes another to look past that.
    for (int32 Passed = 0; Passed < MostPassed; ++Passed) {
        FHitResult Found;
        if (!(Path->radius > 0
                  ? World->SweepSingleByChannel(Found, From, To, FQuat::Identity, Self.Channel, Sphere, Params)
                  : World->LineTraceSingleByChannel(Found, From, To, Self.Channel, Params)))
            return 0;
        AActor *Actor = Found.GetActor();
        const uint64 Object = Actor ? Self.NumberOf(*Actor) : ~uint64(0);
        const jibarm_object_kind Kind = KindOf(Actor);
        if (Accepts(*Filter, Object, Kind) && !(Actor && Actor->IsAttachedTo(Followed))) {
            Hit->object = Object;
            Hit->kind = Kind;
            Hit->fraction = Found.bStartPenetrating ? 0 : Found.Time;
            Hit->normal = ToJibarm(Found.Normal);
            if (Self.bIsLinked && Actor)
                Hit->name = Self.NameOf(*Actor);
            return 1;
        }
        Params.AddIgnoredComponent(Found.GetComponent());
    }
    return 0;
}

const char *FJibarmWorld::NameOf(const AActor &Actor)
{
    const FString Name = Actor.GetActorNameOrLabel();
    const FTCHARToUTF8 Text(*Name);
    LastName.Reset();
    LastName.Append(reinterpret_cast<const char *>(Text.Get()), Text.Length());
    LastName.Add('\0');
    return LastName.GetData();
}

jibarm_subject FJibarmWorld::Describe(AActor &Actor)
{
    jibarm_subject Result;
    jibarm_subject_init(&Result, sizeof Result);
    Result.object = NumberOf(Actor);
    Result.position = ToJibarm(Actor.GetActorLocation());
    Result.rotation = ToJibarm(Actor.GetActorQuat());
    Result.velocity = ToJibarm(Actor.GetVelocity());
    if (const UCapsuleComponent *Capsule = Cast<UCapsuleComponent>(Actor.GetRootComponent())) {
        Result.radius = Capsule->GetScaledCapsuleRadius();
        Result.half_height = Capsule->GetScaledCapsuleHalfHeight();
    }

    const ACharacter *Character = Cast<ACharacter>(&Actor);
    const UCharacterMovementComponent *Movement = Character ? Character->GetCharacterMovement() : nullptr;
    if (!Movement)
        return Result;
    Result.on_ground = Movement->IsMovingOnGround();
    Result.up = ToJibarm(-Movement->GetGravityDirection());
    const UPrimitiveComponent *Floor = Result.on_ground ? Movement->CurrentFloor.HitResult.GetComponent() : nullptr;
    if (Floor && Floor->Mobility == EComponentMobility::Movable) {
        Result.platform = Floor->GetUniqueID();
        Result.platform_position = ToJibarm(Floor->GetComponentLocation());
        Result.platform_rotation = ToJibarm(Floor->GetComponentQuat());
    }
    return Result;
}

// Unreal uses its numbers again, so the map stays as small as its own table of objects.
uint64 FJibarmWorld::NumberOf(AActor &Actor)
{
    Actors.Add(Actor.GetUniqueID(), &Actor);
    return Actor.GetUniqueID();
}

AActor *FJibarmWorld::FindActor(uint64 Number) const
{
    return Actors.FindRef(Number).Get();
}
