#pragma once

#include "AssetDefinitionDefault.h"
#include "CoreMinimal.h"
#include "JibarmExport.h"

#include "JibarmExportDefinition.generated.h"

/** Gives an export its name in the Content Browser, and Reimport in its menu. */
UCLASS()
class UJibarmExportDefinition : public UAssetDefinitionDefault
{
    GENERATED_BODY()

public:
    FText GetAssetDisplayName() const override { return NSLOCTEXT("Jibarm", "Export", "Jibarm Export"); }
    FLinearColor GetAssetColor() const override { return FLinearColor(0.9f, 0.5f, 0.1f); }
    TSoftClassPtr<UObject> GetAssetClass() const override { return UJibarmExport::StaticClass(); }
    bool CanImport() const override { return true; }
};
