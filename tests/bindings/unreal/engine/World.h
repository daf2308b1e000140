// Stand-ins for Unreal's actors, components and collision. Every body is a box along the axes.
#pragma once

#include "Objects.h"

#define SCENE_QUERY_STAT(Name) FName(L"" #Name)

enum ECollisionChannel { ECC_Visibility, ECC_Camera };
enum ELevelTick { LEVELTICK_All };
enum ETickingGroup { TG_DuringPhysics, TG_PostPhysics };
enum class EComponentMobility { Static, Movable };
struct EEndPlayReason
{
    enum Type { Destroyed };
};
struct FActorComponentTickFunction
{
    bool bCanEverTick = false;
    ETickingGroup TickGroup = TG_DuringPhysics;
};

class AActor;
class UWorld;
inline UWorld *FakeWorld;

class USceneComponent : public UObject
{
public:
    virtual void TickComponent(float, ELevelTick, FActorComponentTickFunction *) {}
    virtual void Deactivate() { bFakeIsActive = false; }
    virtual void EndPlay(EEndPlayReason::Type) {}
    virtual void ApplyWorldOffset(const FVector &Offset, bool) { Location = Location + Offset; }
    UWorld *GetWorld() const { return FakeWorld; }
    AActor *GetOwner() const { return FakeOwner; }
    void SetupAttachment(USceneComponent *) {}
    void SetUsingAbsoluteLocation(bool) {}
    void SetUsingAbsoluteRotation(bool) {}
    void SetWorldLocationAndRotation(const FVector &At, const FQuat &Turn)
    {
        Location = At;
        Rotation = Turn;
    }
    FVector GetComponentLocation() const { return Location; }
    FQuat GetComponentQuat() const { return Rotation; }

    FActorComponentTickFunction PrimaryComponentTick;
    EComponentMobility Mobility = EComponentMobility::Static;
    AActor *FakeOwner = nullptr;
    bool bFakeIsActive = true;

private:
    FVector Location;
    FQuat Rotation = FQuat::Identity;
};

class UPrimitiveComponent : public USceneComponent
{
public:
    /// From its nearest point.
    FVector FakeWayTo(const FVector &Point) const
    {
        const FVector Way = Point - GetComponentLocation(), &Half = FakeExtent;
        return Way - FVector(std::clamp(Way.X, -Half.X, Half.X), std::clamp(Way.Y, -Half.Y, Half.Y),
                             std::clamp(Way.Z, -Half.Z, Half.Z));
    }

    FVector FakeExtent;
};

class UCapsuleComponent : public UPrimitiveComponent
{
public:
    float GetScaledCapsuleRadius() const { return float(FakeExtent.X); }
    float GetScaledCapsuleHalfHeight() const { return float(FakeExtent.Z); }
};

class UMeshComponent : public UPrimitiveComponent
{
public:
    TArray<FName> GetAllSocketNames() const
    {
        ++FakeListings;
        TArray<FName> Names;
        for (const auto &Socket : FakeSockets)
            Names.Add(Socket.first);
        return Names;
    }
    bool DoesSocketExist(const FName &Name) const { return Find(Name) != FakeSockets.end(); }
    /// Its own, for a name that it lacks.
    FVector GetSocketLocation(const FName &Name) const
    {
        return DoesSocketExist(Name) ? Find(Name)->second : GetComponentLocation();
    }

    using FFakeSockets = std::vector<std::pair<FName, FVector>>;
    FFakeSockets FakeSockets;
    mutable int FakeListings = 0;

private:
    FFakeSockets::const_iterator Find(const FName &Name) const
    {
        return std::ranges::find_if(FakeSockets, [&](const auto &Socket) { return Socket.first == Name; });
    }
};

class AActor : public UObject
{
public:
    FString GetActorNameOrLabel() const { return GetName(); }
    template <typename T>
    void GetComponents(TArray<T *> &Components, bool) const
    {
        Components.Reset();
        for (const auto &Each : FakeObjects) {
            if (T *Component = Cast<T>(Each.get());
                Component && Component->GetOwner() == this && !Component->bFakeIsDestroyed)
                Components.Add(Component);
        }
    }
    UWorld *GetWorld() const { return FakeWorld; }
    USceneComponent *GetRootComponent() const { return FakeRoot; }
    FVector GetActorLocation() const { return FakeRoot->GetComponentLocation(); }
    FQuat GetActorQuat() const { return FakeRoot->GetComponentQuat(); }
    FVector GetVelocity() const { return FakeVelocity; }
    bool ActorHasTag(const FName &Tag) const { return Tag == FakeTag; }
    bool IsAttachedTo(const AActor *Other) const
    {
        return FakeParent && (FakeParent == Other || FakeParent->IsAttachedTo(Other));
    }
    void GetAttachedActors(TArray<AActor *> &Actors, bool bResetArray, bool bRecursivelyIncludeAttachedActors) const
    {
        if (bResetArray)
            Actors.Reset();
        for (const auto &Each : FakeObjects) {
            AActor *Actor = Cast<AActor>(Each.get());
            if (Actor && (bRecursivelyIncludeAttachedActors ? Actor->IsAttachedTo(this) : Actor->FakeParent == this))
                Actors.Add(Actor);
        }
    }

    UPrimitiveComponent *FakeRoot = nullptr;
    AActor *FakeParent = nullptr;
    FVector FakeVelocity;
    FName FakeTag;
};

class ACameraBlockingVolume : public AActor
{};

struct FHitResult
{
    UPrimitiveComponent *GetComponent() const { return FakeComponent; }
    AActor *GetActor() const { return FakeComponent->GetOwner(); }

    float Time = 1;
    bool bStartPenetrating = false;
    FVector Normal;
    UPrimitiveComponent *FakeComponent = nullptr;
};

struct FCollisionShape
{
    static FCollisionShape MakeSphere(float Radius) { return {Radius}; }
    float FakeRadius;
};

struct FCollisionQueryParams
{
    FCollisionQueryParams(const FName &, bool, const AActor *Ignored) : FakeIgnored{Ignored->FakeRoot} {}
    void AddIgnoredComponent(const UPrimitiveComponent *Component) { FakeIgnored.push_back(Component); }
    std::vector<const UPrimitiveComponent *> FakeIgnored;
};

class UWorld
{
public:
    bool IsGameWorld() const { return bFakeIsGame; }

    bool LineTraceSingleByChannel(FHitResult &Hit, const FVector &From, const FVector &To, ECollisionChannel Channel,
                                  const FCollisionQueryParams &Params) const
    {
        return Trace(Hit, From, To - From, 0, Channel, Params);
    }

    bool SweepSingleByChannel(FHitResult &Hit, const FVector &From, const FVector &To, const FQuat &,
                              ECollisionChannel Channel, const FCollisionShape &Shape,
                              const FCollisionQueryParams &Params) const
    {
        return Trace(Hit, From, To - From, Shape.FakeRadius, Channel, Params);
    }

    FIntVector OriginLocation;
    std::vector<UPrimitiveComponent *> FakeBodies;
    bool bFakeIsGame = true;
    mutable int FakeLines = 0;

private:
    bool Trace(FHitResult &Hit, const FVector &From, const FVector &Path, double Radius, ECollisionChannel Channel,
               const FCollisionQueryParams &Params) const
    {
        for (UPrimitiveComponent *Body : FakeBodies) {
            if (Channel != ECC_Camera || std::count(Params.FakeIgnored.begin(), Params.FakeIgnored.end(), Body))
                continue;
            // The distance to a box is convex along a line, so Newton's steps never pass the contact.
            FVector Normal;
            for (double Time = 0; Time <= Hit.Time;) {
                const FVector Way = Body->FakeWayTo(From + Path * Time);
                if (Way.Size() > 1e-6)
                    Normal = Way * (1 / Way.Size());
                if (Way.Size() - Radius < 1e-6) {
                    Hit = {float(Time), Time == 0, Normal, Body};
                    break;
                }
                const double Approach = -(Normal | Path);
                Time += Approach > 0 ? (Way.Size() - Radius) / Approach : 2;
            }
        }
        return Hit.FakeComponent;
    }
};

inline void DrawDebugLine(const UWorld *World, const FVector &, const FVector &, const FColor &)
{
    ++World->FakeLines;
}

struct UEngine
{
    void AddOnScreenDebugMessage(int32, float, FColor, const FString &) {}
};
inline UEngine *GEngine;
