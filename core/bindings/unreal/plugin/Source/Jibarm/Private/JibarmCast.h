#pragma once

#include "JibarmWorld.h"

/// Tells one camera where the actors are that play its roles, until the view is back from their sequence.
class FJibarmCast
{
public:
    /// No actor is the player. It logs what is refused.
    bool Bind(jibarm_camera *Camera, FJibarmWorld &World, const FString &Role, AActor *Actor);
    void Tell(jibarm_camera *Camera, FJibarmWorld &World);

private:
    struct FPart
    {
        FString Role;
        FString Target;
        TWeakObjectPtr<AActor> Actor;
    };

    void Dismiss(jibarm_camera *Camera, int32 Index);

    TArray<FPart> Parts;
    bool bHasPlayed = false;
};
