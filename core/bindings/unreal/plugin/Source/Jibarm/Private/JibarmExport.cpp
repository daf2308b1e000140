#include "JibarmExport.h"

#include "EditorFramework/AssetImportData.h"
#include "JibarmCalls.h"
#include "UObject/AssetRegistryTagsContext.h"

using namespace JibarmCalls;

static jibarm_status LoadBundle(const TArray<uint8> &Text, const FString &Name, jibarm_bundle **Bundle)
{
    const char *Start = Text.Num() > 0 ? reinterpret_cast<const char *>(Text.GetData()) : "";
    return jibarm_bundle_load(Start, static_cast<uint32_t>(Text.Num()), TCHAR_TO_UTF8(*Name), Bundle);
}

bool UJibarmExport::SetContents(const TArray<uint8> &Text, const FString &FileName, FString &Messages)
{
    jibarm_bundle *Loaded = nullptr;
    if (LoadBundle(Text, FileName, &Loaded) != JIBARM_OK) {
        Messages = ToUnreal(jibarm_last_error());
        return false;
    }
    const char *Warnings = "";
    jibarm_bundle_get_warnings(Loaded, &Warnings);
    Messages = ToUnreal(Warnings);

    if (Bundle)
        jibarm_bundle_destroy(Bundle);
    Bundle = Loaded;
    Contents = Text;
    ++Revision;
    return true;
}

jibarm_bundle *UJibarmExport::GetBundle()
{
    if (!Bundle)
        Succeeded(LoadBundle(Contents, GetName(), &Bundle));
    return Bundle;
}

void UJibarmExport::BeginDestroy()
{
    if (Bundle)
        jibarm_bundle_destroy(Bundle);
    Bundle = nullptr;
    Super::BeginDestroy();
}

#if WITH_EDITORONLY_DATA
void UJibarmExport::PostInitProperties()
{
    if (!HasAnyFlags(RF_ClassDefaultObject))
        AssetImportData = NewObject<UAssetImportData>(this, TEXT("AssetImportData"));
    Super::PostInitProperties();
}

// By this tag the editor knows which asset to reimport when a file changes.
void UJibarmExport::GetAssetRegistryTags(FAssetRegistryTagsContext Context) const
{
    Super::GetAssetRegistryTags(Context);
    if (AssetImportData) {
        const FString Sources = AssetImportData->GetSourceData().ToJson();
        Context.AddTag(FAssetRegistryTag(SourceFileTagName(), Sources, FAssetRegistryTag::TT_Hidden));
    }
}
#endif
