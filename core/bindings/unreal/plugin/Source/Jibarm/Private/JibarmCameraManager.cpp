#include "JibarmCameraManager.h"

#include "GameFramework/Pawn.h"
#include "GameFramework/PlayerController.h"
#include "JibarmCameraComponent.h"

AJibarmCameraManager::AJibarmCameraManager()
{
    Jibarm = CreateDefaultSubobject<UJibarmCameraComponent>(TEXT("Jibarm"));
    Jibarm->SetupAttachment(GetRootComponent());
    Jibarm->PrimaryComponentTick.bCanEverTick = false;
}

// This runs once a frame. UpdateViewTarget runs twice during a blend, and not for the pawn during a cutscene.
void AJibarmCameraManager::DoUpdateCamera(float DeltaTime)
{
    Jibarm->Advance(DeltaTime, PCOwner ? PCOwner->GetPawn() : nullptr, PCOwner);
    Super::DoUpdateCamera(DeltaTime);
}

void AJibarmCameraManager::UpdateViewTargetInternal(FTViewTarget &OutVT, float DeltaTime)
{
    // A controller with no pawn is its own view target.
    const AActor *Target = OutVT.Target;
    const AActor *Controller = PCOwner;
    if (Jibarm->HasView() && PCOwner && (Target == PCOwner->GetPawn() || Target == Controller))
        Jibarm->GetCameraView(DeltaTime, OutVT.POV);
    else
        Super::UpdateViewTargetInternal(OutVT, DeltaTime);
}

void AJibarmCameraManager::JibarmCheckCollision()
{
    Jibarm->CheckCollision();
}

void AJibarmCameraManager::JibarmSaveTake()
{
    Jibarm->SaveRecentTake();
}
