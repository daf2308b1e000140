#pragma once

#include "CoreMinimal.h"

#include <jibarm/jibarm.h>

DECLARE_LOG_CATEGORY_EXTERN(LogJibarm, Log, All);

/// Between Unreal's types and those of the C API, whose default space is Unreal's.
namespace JibarmCalls {

inline jibarm_vec3 ToJibarm(const FVector &Vector)
{
    return {Vector.X, Vector.Y, Vector.Z};
}

inline jibarm_quat ToJibarm(const FQuat &Quat)
{
    return {Quat.X, Quat.Y, Quat.Z, Quat.W};
}

inline FVector ToUnreal(const jibarm_vec3 &Vector)
{
    return FVector(Vector.x, Vector.y, Vector.z);
}

inline FQuat ToUnreal(const jibarm_quat &Quat)
{
    return FQuat(Quat.x, Quat.y, Quat.z, Quat.w);
}

inline FString ToUnreal(const char *Text)
{
    return FString(UTF8_TO_TCHAR(Text));
}

/// Logs why a call was refused.
inline bool Succeeded(jibarm_status Status)
{
    if (Status != JIBARM_OK) {
        UE_LOG(LogJibarm, Warning, TEXT("%s"), *ToUnreal(jibarm_last_error()));
    }
    return Status == JIBARM_OK;
}

inline TArray<FString> NamesOf(jibarm_bundle *Bundle, jibarm_name_kind Kind)
{
    uint32_t Count = 0;
    jibarm_bundle_get_names(Bundle, Kind, nullptr, 0, &Count);
    TArray<const char *> Names;
    Names.SetNumZeroed(static_cast<int32>(Count));
    jibarm_bundle_get_names(Bundle, Kind, Names.GetData(), Count, &Count);
    TArray<FString> Result;
    for (const char *Name : Names)
        Result.Add(ToUnreal(Name));
    return Result;
}

} // namespace JibarmCalls
