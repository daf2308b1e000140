#pragma once

#include "CoreMinimal.h"
#include "Engine/EngineTypes.h"
#include "UObject/WeakObjectPtr.h"

#include <jibarm/jibarm.h>

class AActor;
class UWorld;

/// Describes Unreal's world to one camera. An object is an actor, since a character has several components.
class FJibarmWorld
{
public:
    /// The sweep callback, whose user is one of these.
    static jibarm_bool Sweep(void *User, const jibarm_sweep *Path, const jibarm_filter *Filter, jibarm_hit *Hit);

    jibarm_subject Describe(AActor &Actor);
    uint64 NumberOf(AActor &Actor);
    AActor *FindActor(uint64 Number) const;

    TWeakObjectPtr<AActor> Subject;
    ECollisionChannel Channel = ECC_Camera;
    /// To Jibarm's editor, which shows the names of what is hit.
    bool bIsLinked = false;

private:
    /// It lasts until the next call.
    const char *NameOf(const AActor &Actor);

    TArray<char> LastName;
    TMap<uint64, TWeakObjectPtr<AActor>> Actors;
};
