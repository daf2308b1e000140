#pragma once

#include "Camera/PlayerCameraManager.h"
#include "CoreMinimal.h"

#include "JibarmCameraManager.generated.h"

class UJibarmCameraComponent;

/** Gives a player one camera, which follows whatever pawn the player has and lasts from one to the next. */
UCLASS()
class JIBARM_API AJibarmCameraManager : public APlayerCameraManager
{
    GENERATED_BODY()

public:
    AJibarmCameraManager();

    UPROPERTY(VisibleAnywhere, BlueprintReadOnly, Category = "Jibarm")
    TObjectPtr<UJibarmCameraComponent> Jibarm;

    /** The component's two buttons, as console commands. */
    UFUNCTION(Exec)
    void JibarmCheckCollision();

    UFUNCTION(Exec)
    void JibarmSaveTake();

protected:
    void DoUpdateCamera(float DeltaTime) override;
    void UpdateViewTargetInternal(FTViewTarget &OutVT, float DeltaTime) override;
};
