#pragma once

#include "GameplayTagContainer.h"
#include "JibarmCast.h"
#include "JibarmEditorLink.h"
#include "JibarmPlayerLink.h"
#include "JibarmSockets.h"
#include "JibarmWorld.h"
#include "Templates/PimplPtr.h"

class UJibarmCameraComponent;
class UJibarmExport;

/// What a component holds while it plays: the runtime's camera, and what that has been told.
struct FJibarmSession
{
    FJibarmSession() = default;
    FJibarmSession(const FJibarmSession &) = delete;
    FJibarmSession &operator=(const FJibarmSession &) = delete;
    ~FJibarmSession();

    /// Starts the camera, or hands it an export that has changed.
    void Load(UJibarmExport &Export, const jibarm_camera_options &Options);
    /// Keeps the live link as the component asks. It does nothing in a Shipping build.
    void CarryLink(const UJibarmCameraComponent &Component);
    void TellLevel(const FString &NewLevel);
    void TellSubject(AActor *Subject);
    void TellTargets();

    jibarm_camera *Camera = nullptr;
    FJibarmWorld World;
    FJibarmPlayerLink Player;
    FJibarmSockets Sockets;
    FJibarmCast Roles;
    TArray<jibarm_focus> Targets;
    bool bTeleports = false;
    bool bHasFollowed = false;
    bool bHasAskedForExport = false;

private:
    struct FBoundTag
    {
        FString Name;
        FGameplayTag Tag;
        bool bIsHeld = false;
    };

    void UseNames(jibarm_bundle *Bundle);
    void TellTags(const AActor *Subject);

    TWeakObjectPtr<UJibarmExport> Playing;
    int32 Revision = 0;
    FString Level;
    TArray<FBoundTag> Tags;
    bool bHasSubject = false;
    bool bIsCrouching = false;
#if !UE_BUILD_SHIPPING
    TPimplPtr<FJibarmEditorLink> Link;
#endif
};
