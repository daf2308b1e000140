// Stand-ins for Unreal's macros, containers, text and math. What Unreal does not have begins with Fake.
#pragma once

#include <algorithm>
#include <cmath>
#include <cwctype>
#include <filesystem>
#include <fstream>
#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#ifndef UE_BUILD_SHIPPING
#define UE_BUILD_SHIPPING 0
#endif

using SIZE_T = size_t;
using uint8 = unsigned char;
using int32 = int;
using uint32 = unsigned;
using uint64 = unsigned long long;
// Wide, so that a missing conversion does not compile.
using TCHAR = wchar_t;

#define check(Condition) ((Condition) ? void() : std::abort())
#define TEXT(Text) L##Text
#define UTF8_TO_TCHAR(Text) FakeWiden(Text).c_str()
#define TCHAR_TO_UTF8(Text) FakeNarrow(Text).c_str()
#define UE_ARRAY_COUNT(Array) std::size(Array)
#define NSLOCTEXT(Space, Key, Text) (FText{Text})
#define UE_LOG(Category, Verbosity, Format, ...) FakeWrite(ELogVerbosity::Verbosity, Format, __VA_ARGS__)
#define DECLARE_LOG_CATEGORY_EXTERN(...)
#define DEFINE_LOG_CATEGORY(...)
#define IMPLEMENT_MODULE(...)

// One character a byte, which is enough to carry UTF-8 there and back.
inline std::wstring FakeWiden(const std::string &Text)
{
    return {Text.begin(), Text.end()};
}
inline std::string FakeNarrow(const std::wstring &Text)
{
    return {Text.begin(), Text.end()};
}

struct FTCHARToUTF8
{
    explicit FTCHARToUTF8(const TCHAR *Text) : FakeText(FakeNarrow(Text)) {}
    const char *Get() const { return FakeText.c_str(); }
    int32 Length() const { return int32(FakeText.size()); }

    std::string FakeText;
};

template <typename T>
class TArray
{
public:
    int32 Num() const { return int32(Items.size()); }
    void Add(const T &Item) { Items.push_back(Item); }
    void AddUnique(const T &Item)
    {
        if (std::find(begin(), end(), Item) == end())
            Add(Item);
    }
    void Append(const T *First, int32 Count) { Items.insert(end(), First, First + Count); }
    void RemoveAt(int32 Index, int32 Count = 1) { Items.erase(begin() + Index, begin() + Index + Count); }
    void RemoveSingle(const T &Item)
    {
        if (const auto Found = std::find(begin(), end(), Item); Found != end())
            Items.erase(Found);
    }
    int32 RemoveAll(auto Matches) { return int32(std::erase_if(Items, Matches)); }
    void Reset() { Items.clear(); }
    void SetNumZeroed(int32 Count) { Items.resize(Count); }
    auto *GetData() { return Items.data(); }
    auto *GetData() const { return Items.data(); }
    T &operator[](int32 Index) { return Items.at(Index); }
    const T &operator[](int32 Index) const { return Items.at(Index); }
    auto begin() { return Items.begin(); }
    auto end() { return Items.end(); }
    auto begin() const { return Items.begin(); }
    auto end() const { return Items.end(); }

private:
    std::vector<T> Items;
};

template <typename K, typename V>
class TMap
{
public:
    void Add(const K &Key, V Value)
    {
        std::erase_if(Items, [&](const FPair &Each) { return Each.Key == Key; });
        Items.push_back({Key, Value});
    }
    V FindRef(const K &Key) const
    {
        const auto Found = std::ranges::find(Items, Key, &FPair::Key);
        return Found != Items.end() ? Found->Value : V();
    }
    auto begin() const { return Items.begin(); }
    auto end() const { return Items.end(); }

private:
    struct FPair
    {
        K Key;
        V Value;
    };

    std::vector<FPair> Items;
};

template <typename T>
struct TPimplPtr : std::shared_ptr<T>
{
    void Reset() { this->reset(); }
};
template <typename T>
TPimplPtr<T> MakePimpl(const auto &...Arguments)
{
    return {std::make_shared<T>(Arguments...)};
}
template <typename T>
using TSharedPtr = TPimplPtr<T>;
template <typename T>
using TEnumAsByte = T;

struct FString
{
    FString(const TCHAR *Text = L"") : FakeText(Text) {}
    const TCHAR *operator*() const { return FakeText.c_str(); }
    static FString FromInt(int32 Number) { return std::to_wstring(Number).c_str(); }
    bool IsEmpty() const { return FakeText.empty(); }
    bool Equals(const FString &Other) const { return *this == Other; }
    bool Contains(const TCHAR *Part) const { return FakeText.find(Part) != std::wstring::npos; }
    FString Left(int32 Count) const { return FakeText.substr(0, Count).c_str(); }
    FString RightChop(int32 Count) const { return FakeText.substr(Count).c_str(); }
    bool StartsWith(const TCHAR *Start) const { return FakeText.starts_with(Start); }
    bool FindChar(TCHAR Letter, int32 &Index) const
    {
        Index = int32(FakeText.find(Letter));
        return Index >= 0;
    }
    FString ToLower() const
    {
        FString Lower = *this;
        for (TCHAR &Letter : Lower.FakeText)
            Letter = TCHAR(std::towlower(Letter));
        return Lower;
    }
    bool operator==(const FString &) const = default;
    friend FString operator+(const FString &A, const FString &B) { return (A.FakeText + B.FakeText).c_str(); }
    friend FString operator/(const FString &A, const FString &B) { return A + L"/" + B; }

    std::wstring FakeText;
};

struct FName
{
    FName(const TCHAR *Text = L"") : FakeText(Text) {}
    FString ToString() const { return FakeText; }
    bool operator==(const FName &Other) const { return FakeText.ToLower() == Other.FakeText.ToLower(); }

    FString FakeText;
};

struct FText
{
    std::string FakeText;
};

enum class ELogVerbosity { Error, Warning, Display };
inline FString FakeLog;
inline void FakeWrite(ELogVerbosity, std::wstring Format, const TCHAR *Words)
{
    FakeLog.FakeText += Format.replace(Format.find(L"%s"), 2, Words) + L"\n";
}
struct FFeedbackContext
{
    void Log(ELogVerbosity Verbosity, const TCHAR *Words) { FakeWrite(Verbosity, L"%s", Words); }
};
inline FFeedbackContext FakeFeedback, *GWarn = &FakeFeedback;

struct FApp
{
    static double GetDeltaTime() { return 1.0 / 60; }
    static const TCHAR *GetProjectName() { return L"Yard"; }
};
struct FPlatformTime
{
    static inline double FakeSeconds = 100;
    static double Seconds() { return FakeSeconds; }
};
struct FPaths
{
    static inline FString FakeSaved;
    static FString ProjectSavedDir() { return FakeSaved; }
    static FString ConvertRelativePathToFull(const FString &Path)
    {
        return std::filesystem::absolute(*Path).wstring().c_str();
    }
};
struct FDateTime
{
    static FDateTime Now() { return {}; }
    FString ToString(const TCHAR *) const { return L"0101_120000"; }
};

struct FFileHelper
{
    enum class EEncodingOptions { ForceUTF8WithoutBOM };

    static bool LoadFileToString(FString &Result, const TCHAR *Path)
    {
        std::ifstream File(FakeNarrow(Path));
        Result.FakeText.assign(std::istreambuf_iterator<char>(File), {});
        return File.is_open();
    }

    static bool LoadFileToArray(TArray<uint8> &Result, const TCHAR *Path)
    {
        FString Text;
        const bool bRead = LoadFileToString(Text, Path);
        for (const TCHAR Each : Text.FakeText)
            Result.Add(uint8(Each));
        return bRead;
    }

    static bool SaveStringToFile(const FString &Text, const TCHAR *Path, EEncodingOptions = {})
    {
        return bool(std::ofstream(FakeNarrow(Path)) << FakeNarrow(*Text));
    }
};

struct FMath
{
    static double Abs(double Value) { return std::abs(Value); }
};
struct FVector2D
{
    double X = 0, Y = 0;
};

struct FIntVector
{
    int32 X = 0, Y = 0, Z = 0;
};

struct FVector
{
    static const FVector ZeroVector, OneVector;
    double X = 0, Y = 0, Z = 0;

    FVector() = default;
    constexpr FVector(double InX, double InY, double InZ) : X(InX), Y(InY), Z(InZ) {}
    explicit FVector(const FIntVector &Whole) : X(Whole.X), Y(Whole.Y), Z(Whole.Z) {}
    FVector operator+(const FVector &Other) const { return {X + Other.X, Y + Other.Y, Z + Other.Z}; }
    FVector operator*(double Scale) const { return {X * Scale, Y * Scale, Z * Scale}; }
    FVector operator*(const FVector &Other) const { return {X * Other.X, Y * Other.Y, Z * Other.Z}; }
    FVector operator-() const { return *this * -1; }
    FVector operator-(const FVector &Other) const { return *this + -Other; }
    double operator|(const FVector &Other) const { return X * Other.X + Y * Other.Y + Z * Other.Z; }
    double Size() const { return std::sqrt(*this | *this); }
    bool Equals(const FVector &Other) const { return (*this - Other).Size() < 1e-4; }
};
inline const FVector FVector::ZeroVector, FVector::OneVector(1, 1, 1);

struct FRotator;

struct FQuat
{
    static const FQuat Identity;
    double X, Y, Z, W;

    constexpr FQuat(double InX, double InY, double InZ, double InW) : X(InX), Y(InY), Z(InZ), W(InW) {}
    FRotator Rotator() const;
};
inline const FQuat FQuat::Identity(0, 0, 0, 1);

constexpr double FakeRadian = 57.29577951308232;

/// It has no roll.
struct FRotator
{
    static const FRotator ZeroRotator;
    double Pitch = 0, Yaw = 0;

    bool Equals(const FRotator &Other) const
    {
        return std::abs(Pitch - Other.Pitch) < 1e-4 && std::abs(std::remainder(Yaw - Other.Yaw, 360)) < 1e-4;
    }

    // A yaw about Z, after a pitch about -Y.
    FQuat Quaternion() const
    {
        const double P = Pitch / FakeRadian / 2, Y = Yaw / FakeRadian / 2;
        return {std::sin(P) * std::sin(Y), -std::sin(P) * std::cos(Y), std::cos(P) * std::sin(Y),
                std::cos(P) * std::cos(Y)};
    }
};
inline const FRotator FRotator::ZeroRotator;

inline FRotator FQuat::Rotator() const
{
    return {std::asin(2 * (X * Z - W * Y)) * FakeRadian,
            std::atan2(2 * (X * Y + W * Z), 1 - 2 * (Y * Y + Z * Z)) * FakeRadian};
}

struct FColor
{
    static const FColor Yellow;
    explicit FColor(uint32) {}
};
inline const FColor FColor::Yellow(0);

struct FLinearColor
{
    explicit FLinearColor(const FVector &Color = {}) : R(float(Color.X)) {}
    FLinearColor(float InR, float, float) : R(InR) {}
    float R;
};
