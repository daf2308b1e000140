#pragma once

#include "CoreMinimal.h"
#include "UObject/Object.h"

#include "JibarmExport.generated.h"

class UAssetImportData;
struct jibarm_bundle;

/** An imported cameras.json. */
UCLASS(BlueprintType)
class JIBARM_API UJibarmExport : public UObject
{
    GENERATED_BODY()

public:
    /** Keeps the text only if it loads. Messages gets its errors or its warnings. Running cameras take the change. */
    bool SetContents(const TArray<uint8> &Text, const FString &FileName, FString &Messages);

    /** Null if there is none that loads. It lives until the contents change. */
    jibarm_bundle *GetBundle();
    int32 GetRevision() const { return Revision; }

    void BeginDestroy() override;
#if WITH_EDITORONLY_DATA
    void PostInitProperties() override;
    void GetAssetRegistryTags(FAssetRegistryTagsContext Context) const override;

    UPROPERTY(VisibleAnywhere, Instanced, Category = "Import Settings")
    TObjectPtr<UAssetImportData> AssetImportData;
#endif

private:
    UPROPERTY()
    TArray<uint8> Contents;

    jibarm_bundle *Bundle = nullptr;
    int32 Revision = 0;
};
