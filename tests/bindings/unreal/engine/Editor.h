// Stand-ins for Unreal's importing.
#pragma once

#include "Players.h"
#include "Sockets.h"

class UAssetImportData : public UObject
{
public:
    struct FSource
    {
        FString ToJson() const { return Path; }
        FString Path;
    };

    void Update(const FString &Path) { Source.Path = Path; }
    void UpdateFilenameOnly(const FString &Path) { Source.Path = Path; }
    FString GetFirstFilename() const { return Source.Path; }
    void ExtractFilenames(TArray<FString> &Paths) const { Paths.Add(Source.Path); }
    const FSource &GetSourceData() const { return Source; }

private:
    FSource Source;
};

class UFactory : public UObject
{
public:
    virtual bool FactoryCanImport(const FString &Filename) = 0;
    virtual UObject *FactoryCreateFile(UClass *InClass, UObject *InParent, FName InName, EObjectFlags Flags,
                                       const FString &Filename, const TCHAR *Parms, FFeedbackContext *Warn,
                                       bool &bOutOperationCanceled) = 0;

    static constexpr int32 DefaultImportPriority = 100;
    UClass *SupportedClass = nullptr;
    bool bEditorImport = false;
    TArray<FString> Formats;
    int32 ImportPriority = DefaultImportPriority;
};

struct EReimportResult
{
    enum Type { Failed, Succeeded };
};

class FReimportHandler
{
public:
    virtual ~FReimportHandler() = default;
    virtual bool CanReimport(UObject *Obj, TArray<FString> &OutFilenames) = 0;
    virtual void SetReimportPaths(UObject *Obj, const TArray<FString> &NewReimportPaths) = 0;
    virtual EReimportResult::Type Reimport(UObject *Obj) = 0;
};

class UAssetDefinitionDefault : public UObject
{
public:
    virtual FText GetAssetDisplayName() const = 0;
    virtual FLinearColor GetAssetColor() const = 0;
    virtual TSoftClassPtr<UObject> GetAssetClass() const = 0;
    virtual bool CanImport() const = 0;
};
