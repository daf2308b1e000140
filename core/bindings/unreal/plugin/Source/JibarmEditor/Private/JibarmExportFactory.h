#pragma once

#include "CoreMinimal.h"
#include "EditorReimportHandler.h"
#include "Factories/Factory.h"

#include "JibarmExportFactory.generated.h"

/** Imports and reimports a cameras.json. */
UCLASS()
class UJibarmExportFactory : public UFactory, public FReimportHandler
{
    GENERATED_BODY()

public:
    UJibarmExportFactory();

    bool FactoryCanImport(const FString &Filename) override;
    UObject *FactoryCreateFile(UClass *InClass, UObject *InParent, FName InName, EObjectFlags Flags,
                               const FString &Filename, const TCHAR *Parms, FFeedbackContext *Warn,
                               bool &bOutOperationCanceled) override;

    bool CanReimport(UObject *Obj, TArray<FString> &OutFilenames) override;
    void SetReimportPaths(UObject *Obj, const TArray<FString> &NewReimportPaths) override;
    EReimportResult::Type Reimport(UObject *Obj) override;
};
