// Each test runs with the camera manager, and with the component on a pawn. The argument is the exported test project.
#include "Yard.h"

#include <cstdio>

namespace {

constexpr double Arm = 321;
int Failures = 0;

#define EXPECT(Condition) Expect(Condition, #Condition, __LINE__)

void Expect(bool bHolds, const char *What, int Line)
{
    if (!bHolds)
        std::printf("line %d: expected %s\n%s", Line, What, FakeNarrow(*FakeLog).c_str());
    Failures += !bHolds;
}

bool Near(double A, double B, double Within = 0.5)
{
    return std::abs(A - B) < Within;
}

bool Logged(const TCHAR *Words)
{
    const bool bHas = FakeLog.Contains(Words);
    if (bHas)
        FakeLog = {};
    return bHas;
}

void AnExportIsEnough(FYard &Yard)
{
    Yard.Play(1);
    EXPECT(Near(Yard.Behind(), Arm) && Near(Yard.View().Location.Y, 40));
    EXPECT(Near(Yard.View().FOV, 80) && Near(Yard.View().PerspectiveNearClipPlane, 10));
    EXPECT(!Yard.Camera->bConstrainAspectRatio);
    Yard.Player->FakePlayer.Size.X = 0.5;
    Yard.Play(1);
    EXPECT(Near(Yard.Camera->AspectRatio, 8.0 / 9, 0.001));
    Yard.Camera->SetOverride(L"menu", L"map");
    Yard.Play(120);
    EXPECT(Yard.Camera->ProjectionMode == ECameraProjectionMode::Orthographic && Yard.Camera->bConstrainAspectRatio);
}

void ASocketIsFoundInTheSubjectsMeshes(FYard &Yard)
{
    const auto HeightAfter = [&](int Frames) {
        Yard.Play(Frames);
        return Yard.View().Location.Z;
    };
    Yard.Follow("Head");
    const UMeshComponent *Hat = Yard.AddMesh(L"hat_head", 200);
    EXPECT(Near(HeightAfter(20), 90) && Hat->FakeListings == 1);
    UMeshComponent *Loose = Yard.AddMesh(L"mixamorig_Head", 120);
    UMeshComponent *Exact = Yard.AddMesh(L"head", 160);
    EXPECT(Near(HeightAfter(30), 160));
    Exact->FakeSockets[1].second.Z = 170;
    EXPECT(Near(HeightAfter(1), 170));
    Exact->bFakeIsDestroyed = true;
    EXPECT(Near(HeightAfter(1), 120));
    Loose->FakeSockets.clear();
    EXPECT(Near(HeightAfter(1), 90));
    Yard.Follow("mixamorig:Hat_Head");
    EXPECT(Near(HeightAfter(60), 200));
    if (Yard.Hero->FakeCamera)
        return;

    Yard.Possess({0, 900, 90});
    EXPECT(Near(HeightAfter(1), 90));
}

void OnlyAWallPullsTheCameraIn(FYard &Yard)
{
    Yard.Screen(-100)->FakeParent = Yard.Hero;
    Yard.Screen(-120)->FakeTag = L"IgnoreCameraCollision";
    Yard.Screen<APawn>(-140);
    Yard.Camera->bDrawDebugLines = true;
    Yard.Play(60);
    EXPECT(Near(Yard.Behind(), Arm) && Yard.World.FakeLines > 0);
    Yard.Screen<ACameraBlockingVolume>(-260);
    Yard.Play(60);
    EXPECT(Yard.Behind() > 210 && Yard.Behind() < 255);
    Yard.Screen(-200);
    Yard.Play(60);
    EXPECT(Yard.Behind() > 150 && Yard.Behind() < 195);
}

void TheCollisionCheckIsCleanAndFindsAWrongChannel(FYard &Yard)
{
    Yard.Play(1);
    Yard.Camera->CheckCollision();
    EXPECT(Logged(L"no faults"));
    Yard.Camera->CollisionChannel = ECC_Visibility;
    Yard.Play(1);
    Yard.Camera->CheckCollision();
    EXPECT(Logged(L"[no-floor]"));
}

/// The script compares the two files with `jibarm simulate`.
void AWalkIsSavedAsATake(FYard &Yard)
{
    std::ofstream Trace(FakeNarrow(*(Yard.Folder / L"walk.csv")));
    Trace.precision(10);
    double Nearest = Arm;
    for (int Frame = 0; Frame < 600; ++Frame) {
        // Off the origin, so that a take that lost its first subject would differ.
        const double Phase = (60 + Frame * 0.6) / FakeRadian;
        FYard::Move(Yard.Hero, {300 * std::sin(Phase), 210 * std::cos(Phase) - 210, 90});
        Yard.Player->SetControlRotation({-15 * std::sin(Phase), 90 + 17 * std::sin(2 * Phase)});
        Yard.Camera->SetAction(L"aim", Frame >= 420 && Frame < 500);
        Yard.Play(1);
        const FVector Eye = Yard.View().Location;
        const FRotator Turn = Yard.View().Rotation;
        Trace << -Eye.Y << ',' << Eye.X << ',' << Eye.Z << ',' << Turn.Pitch << ',' << Turn.Yaw + 90 << ','
              << Yard.View().FOV << '\n';
        Nearest = std::min(Nearest, Yard.Hero->GetActorLocation().Y - Eye.Y);
    }
    EXPECT(Nearest < 90);
    Yard.Camera->SaveRecentTake();
    EXPECT(Logged(*(L"Saved " + FPaths::ConvertRelativePathToFull(Yard.Folder) / L"Jibarm/played_0101_120000.json")));
    FString Take;
    FFileHelper::LoadFileToString(Take, *(Yard.Folder / L"Jibarm/played_0101_120000.json"));
    EXPECT(Take.Contains(LR"("hasSubject":true)"));
}

// A fade of a second shows how much time the camera has been given.
void ABlendOfViewTargetsIsOneUpdateAFrame(FYard &Yard)
{
    Yard.Camera->Request(LR"({"fade": {"time": 1}})");
    Yard.Manager->PendingViewTarget.Target = Yard.Hero;
    Yard.Play(15);
    EXPECT(Near(Yard.Camera->GetView().fade_opacity, 0.25, 0.02));
    EXPECT(Yard.Manager->PendingViewTarget.POV.Location.Equals(Yard.View().Location));

    Yard.Manager->PendingViewTarget.Target = Yard.Spawn({0, 0, 900}, {});
    Yard.Play(15);
    EXPECT(Near(Yard.Manager->PendingViewTarget.POV.Location.Z, 900) && Near(Yard.Behind(), Arm));

    Yard.Manager->ViewTarget = std::exchange(Yard.Manager->PendingViewTarget, {});
    Yard.Play(15);
    EXPECT(Near(Yard.Camera->GetView().fade_opacity, 0.75, 0.02) && !Yard.Manager->bEnableFading);
}

void EffectsReachThePlayerAndAreTakenBack(FYard &Yard)
{
    Yard.Manager->FadeAmount = 0.3f;
    Yard.Manager->ColorScale = {0.5, 0.5, 0.5};
    AActor *Body = Yard.Spawn({0, 0, 90}, {});
    Body->FakeParent = Yard.Hero;
    Yard.Spawn({0, 0, 90}, {})->FakeParent = Body;
    Yard.Screen(-42);
    Yard.Play(60);
    EXPECT(Yard.Manager->FadeAmount == 0.3f);
    EXPECT(Yard.Player->HiddenActors.Num() == 3 && Yard.Camera->GetSubjectOpacity() < 0.5);
    Yard.Camera->Request(LR"({"fade": {"time": 1, "color": [1, 0, 0]}})");
    const jibarm_color Green = {0, 1, 0};
    jibarm_camera_set_color_scale(Yard.Camera->GetHandle(), &Green, 0);
    Yard.Play(30);
    EXPECT(Near(Yard.Manager->FadeAmount, 0.5, 0.02) && Yard.Manager->FadeColor.R == 1);
    EXPECT(Yard.Manager->bEnableColorScaling && Yard.Manager->ColorScale.Equals({0, 0.5, 0}));
    Yard.Camera->EndPlay(EEndPlayReason::Destroyed);
    EXPECT(Yard.Player->HiddenActors.Num() == 0 && !Yard.Manager->bEnableFading);
    EXPECT(Yard.Manager->bEnableColorScaling && Yard.Manager->ColorScale.Equals({0.5, 0.5, 0.5}));
}

void TagsAndCrouchingDriveParameters(FYard &Yard)
{
    const auto After = [&](const char *Parameter) {
        double Value = -1;
        Yard.Play(1);
        jibarm_camera_get_parameter(Yard.Camera->GetHandle(), Parameter, &Value);
        return Value;
    };
    Yard.Hero->OwnTag = L"Status.Stunned";
    EXPECT(After("stunned") == 1);
    Yard.Import(L"-300");
    EXPECT(After("stunned") == 1);
    Yard.Hero->OwnTag = {};
    EXPECT(After("stunned") == 0);
    Yard.Camera->AddGameplayTag({L"Status.Stunned"});
    EXPECT(After("stunned") == 1);
    Yard.Camera->RemoveGameplayTag({L"Status.Stunned"});
    EXPECT(After("stunned") == 0);
    Yard.Hero->FakeMovement.bFakeIsCrouching = true;
    EXPECT(After("stance") == 1);
    Yard.Camera->SetChoice(L"stance", L"stand");
    EXPECT(After("stance") == 0);
    Yard.Camera->SetParameter(L"stance", 1);
    EXPECT(After("stance") == 1);
}

void RequestsGiveEventsOrAReason(FYard &Yard)
{
    FString Activated;
    Yard.Camera->OnEvent.Broadcast = [&](EJibarmEvent Type, const FString &Name) {
        if (Type == EJibarmEvent::ModeActivated)
            Activated = Name;
    };
    Yard.Camera->SetOverride(L"weapon", L"aim");
    Yard.Play(60);
    EXPECT(Activated == L"aim" && Yard.Camera->GetTagShare({L"Camera"}) == 1 && Yard.Camera->GetOutput(L"focus") == 9);
    Yard.Camera->ClearOverride(L"weapon");
    Yard.Camera->PlayShake(L"hit");
    Yard.Camera->Look({90 / 0.07, 0}, {});
    Yard.Play(1);
    EXPECT(Yard.Camera->GetMode() == L"follow" && Near(Yard.Player->GetControlRotation().Yaw, 90));
    FVector Origin, Direction;
    Yard.Camera->GetAimRay(Origin, Direction);
    EXPECT(Near(Yard.Camera->Steer({0, 1}).Y, 1, 0.01) && Near(Direction.Y, 1, 0.01));
    EXPECT(FakeLog.IsEmpty());
    Yard.Camera->PlayShake(L"hitt");
    EXPECT(Logged(L"hitt"));
    Yard.Camera->EndPlay(EEndPlayReason::Destroyed);
    Yard.World.bFakeIsGame = false;
    Yard.Camera->CheckCollision();
    EXPECT(Logged(L"is not playing"));
}

void LockOnTurnsTheController(FYard &Yard)
{
    APawn *Enemy = Yard.Spawn<APawn>({600, 600, 90}, {40, 40, 90});
    Yard.Camera->AddTarget(Enemy);
    Yard.Camera->SetLockedTarget(Enemy);
    Yard.Play(300);
    EXPECT(Yard.Camera->GetLockedTarget() == Enemy && Near(Yard.Player->GetControlRotation().Yaw, 45, 5));
    Yard.Camera->RemoveTarget(Enemy);
    Yard.Play(2);
    EXPECT(Yard.Camera->GetMode() == L"follow");
    Yard.Camera->AddTarget(Enemy);
    Yard.Camera->SetLockedTarget(Enemy);
    Enemy->bFakeIsDestroyed = true;
    Yard.Play(2);
    EXPECT(!Yard.Camera->GetLockedTarget() && Yard.Camera->GetMode() == L"follow");
}

void ActorsPlayRoles(FYard &Yard)
{
    FString Heard;
    Yard.Camera->OnEvent.Broadcast = [&](EJibarmEvent Type, const FString &Name) {
        if (Type >= EJibarmEvent::ShotHeld)
            Heard = Heard / Name;
    };
    EXPECT(!Yard.Camera->PlaySequence(L"talk", {}) && Logged(L"speaker"));
    EXPECT(!Yard.Camera->BindRole(L"speaker", nullptr) && Logged(L"needs an actor"));
    APawn *Guard = nullptr;
    // More than the camera has room for at once.
    for (int Number = 0; Number < 20; ++Number) {
        Guard = Yard.Spawn<APawn, UCapsuleComponent>({1200, 2000.0 - 100 * Number, 120}, {40, 40, 120});
        EXPECT(Yard.Camera->BindRole(L"speaker", Guard));
    }
    EXPECT(!Yard.Camera->BindRole(L"speker", Guard) && Logged(L"speker"));
    TMap<FString, AActor *> Actors;
    Actors.Add(L"speaker", Guard);
    Actors.Add(L"listener", Yard.Hero);
    EXPECT(Yard.Camera->PlaySequence(L"talk", Actors) && Yard.Camera->GetSequence() == L"talk");
    Yard.Play(2);
    FYard::Move(Guard, {1600, 0, 120});
    Yard.Play(120);
    EXPECT(Near((Yard.View().Location - FVector(1600, 0, 225)).Size(), Yard.Camera->GetView().focus_distance, 20));
    Yard.Camera->NextShot();
    Guard->bFakeIsDestroyed = true;
    Yard.Play(2);
    Yard.Camera->SkipSequence();
    Yard.Play(120);
    EXPECT(Heard == L"/close/line/talk" && Near(Yard.Behind(), Arm));
}

void TheLensReachesTheViewAndLeavesTheComponentAlone(FYard &Yard)
{
    const FMinimalViewInfo &View = Yard.View();
    const FPostProcessSettings &Settings = View.PostProcessSettings;
    Yard.Camera->BindRole(L"speaker", Yard.Spawn<APawn>({200, 0, 90}, {40, 40, 90}));
    Yard.Camera->PlaySequence(L"talk", {});
    for (const float Weight : {0.0f, 1.0f}) {
        Yard.Camera->PostProcessBlendWeight = Weight;
        Yard.Play(1);
        EXPECT(View.PostProcessBlendWeight == 1 && Settings.bOverride_DepthOfFieldFstop);
    }
    EXPECT(Settings.DepthOfFieldFstop == 2 && Near(Settings.DepthOfFieldSensorWidth, 36, 0.01));
    EXPECT(Near(Settings.DepthOfFieldFocalDistance, Yard.Camera->GetView().focus_distance));
    EXPECT(Near(View.OffCenterProjectionOffset.X, 0.2, 1e-9) && Near(View.OffCenterProjectionOffset.Y, -0.1, 1e-9));
    Yard.Camera->StopSequence();
    Yard.Play(60);
    EXPECT(!Settings.bOverride_DepthOfFieldFstop && View.OffCenterProjectionOffset.X == 0);

    Yard.Camera->SetOverride(L"menu", L"map");
    Yard.Play(120);
    EXPECT(!View.bAutoCalculateOrthoPlanes && View.OrthoNearClipPlane == -500 && View.OrthoFarClipPlane == 4000);
    EXPECT(Near(View.Location.Y - Yard.Camera->GetView().position.y, 0.25 * Yard.Camera->OrthoWidth));
}

void JumpsInPositionAreNotChased(FYard &Yard)
{
    Yard.Play(2);
    const int Cuts = Yard.Manager->FakeCuts;
    FYard::Move(Yard.Hero, {2000, 0, 90});
    Yard.Camera->Teleport();
    Yard.Play(1);
    EXPECT(Near(Yard.Behind(), Arm) && Yard.Manager->FakeCuts == Cuts + 1);
    for (UPrimitiveComponent *Body : Yard.World.FakeBodies)
        Body->ApplyWorldOffset({-900, 0, 0}, true);
    Yard.Camera->ApplyWorldOffset({-900, 0, 0}, true);
    Yard.Play(1);
    EXPECT(Near(Yard.Behind(), Arm));
    if (Yard.Hero->FakeCamera)
        return;

    Yard.Hero->bFakeIsDestroyed = true;
    Yard.Player->FakePawn = nullptr;
    Yard.Manager->ViewTarget.Target = Yard.Player;
    Yard.Play(2);
    EXPECT(Near(Yard.Behind(), Arm));
    Yard.Possess({-2000, 0, 90});
    Yard.Play(1);
    EXPECT(Near(Yard.Behind(), Arm));
}

void AReimportIsPlayedAndAFaultyOneIsNot(FYard &Yard)
{
    UJibarmExport *Export = Yard.Camera->Export;
    Yard.Play(1);
    const FString Path = Yard.Write(L"-200");
    EXPECT(Yard.Factory.FactoryCanImport(Path) && !Yard.Factory.FactoryCanImport(Yard.Folder / L"jibarm.json"));
    TArray<FString> Paths;
    FString Tag;
    Export->GetAssetRegistryTags({&Tag});
    EXPECT(Yard.Factory.CanReimport(Export, Paths) && Paths[0] == Path && Tag == Path);
    EXPECT(Yard.Factory.Reimport(Export) == EReimportResult::Succeeded && Export->bFakeIsDirty);
    Yard.Play(120);
    EXPECT(Near(Yard.Behind(), 200));
    Yard.Write(L"true");
    EXPECT(Yard.Factory.Reimport(Export) == EReimportResult::Failed && Logged(L"cameras.json:"));
    EXPECT(!Yard.Import(L"true") && Logged(L"cameras.json:"));
    Yard.Play(60);
    EXPECT(Near(Yard.Behind(), 200));

    // As after loading from disk, where only the text is kept.
    Export->BeginDestroy();
    EXPECT(Export->GetBundle() && Yard.Camera->GetLevelNames().Num() == 1);
}

void ZonesLineUpAndAWrongLevelIsToldOnce(FYard &Yard)
{
    Yard.Camera->LevelOrigin = {3500, 0, 0};
    Yard.World.OriginLocation.X = 3000;
    Yard.Camera->Level = L"cellar";
    FYard::Move(Yard.Hero, {1500, 1000, 90});
    Yard.Play(1);
    EXPECT(Logged(L"cellar"));
    Yard.Play(60);
    EXPECT(Yard.Camera->GetMode() == L"aim");
}

void AFaultyFirstImportLeavesNothingBehind(FYard &Yard)
{
    Yard.Package = NewObject<UObject>();
    EXPECT(!Yard.Import(L"true") && Logged(L"cameras.json:"));
    EXPECT(!FindObject<UJibarmExport>(Yard.Package, L"cameras"));
    const UJibarmExport *Mended = Yard.Import(L"-300");
    EXPECT(Mended && Mended->HasAnyFlags(RF_Public) && Mended->FakeOuter == Yard.Package);
}

void ACameraThatIsTurnedOffLetsGo(FYard &Yard)
{
    Yard.Screen(-42);
    Yard.Camera->Request(LR"({"fade": {"time": 2}})");
    Yard.Play(60);
    EXPECT(Yard.Player->HiddenActors.Num() == 1 && Yard.Manager->bEnableFading);
    Yard.Camera->Deactivate();
    EXPECT(Yard.Player->HiddenActors.Num() == 0 && !Yard.Manager->bEnableFading);
    FYard::Move(Yard.Hero, {2000, 0, 90});
    Yard.Camera->bFakeIsActive = true;
    Yard.Play(1);
    EXPECT(Near(Yard.Behind(), Arm));
}

void OnlyACameraThatIsLookedThroughRuns(FYard &Yard)
{
    Yard.Player->bFakeIsLocal = false;
    Yard.Play(2);
    EXPECT(!Yard.Camera->HasView());

    // With the component, the player now watches a pawn that nobody controls.
    Yard.Player->bFakeIsLocal = true;
    Yard.Hero->FakeController = nullptr;
    Yard.Play(1);
    EXPECT(Near(Yard.Behind(), Arm));
    FYard::Move(Yard.Hero, {100, 0, 90});
    Yard.Play(120);
    EXPECT(Near(Yard.Behind(), Arm));
}

void AMissingExportIsToldOnce(FYard &Yard)
{
    UJibarmExport *Export = std::exchange(Yard.Camera->Export, nullptr);
    Yard.Play(1);
    EXPECT(Logged(L"has no Export"));
    Yard.Play(2);
    Yard.Camera->Export = Export;
    Yard.Play(1);
    EXPECT(Near(Yard.Behind(), Arm));
}

/// Lets a second pass, and answers the socket that the camera then opens.
IWebSocket &AcceptLink(FYard &Yard)
{
    FakeWebSockets.clear();
    Yard.Play(2);
    FPlatformTime::FakeSeconds += 1;
    Yard.Play(2);
    check(FakeWebSockets.size() == 1 && FakeWebSockets[0]->bFakeIsWanted);
    FakeWebSockets[0]->OnConnected().Broadcast();
    Yard.Play(1);
    return *FakeWebSockets[0];
}

/// In two fragments, with a frame between them.
void Say(FYard &Yard, IWebSocket &Socket, const std::string &Message)
{
    Socket.OnBinaryMessage().Broadcast(Message.data(), 3, false);
    Yard.Play(1);
    Socket.OnBinaryMessage().Broadcast(Message.data() + 3, Message.size() - 3, true);
    Yard.Play(1);
}

void TheEditorTunesALinkedCameraAndMayComeAndGo(FYard &Yard)
{
    FakeWebSockets.clear();
    Yard.Play(1);
    EXPECT(FakeWebSockets.empty());
    Yard.Camera->bLiveLink = true;
    Yard.Camera->LinkCode = L"ABCD";
    IWebSocket &Socket = AcceptLink(Yard);
    EXPECT(Socket.FakeAddress == L"ws://127.0.0.1:" + FString::FromInt(JIBARM_LINK_PORT));
    const auto HasSent = [&](const char *Words) { return Socket.FakeSent.find(Words) != std::string::npos; };
    EXPECT(Socket.FakeSent.starts_with("H") && HasSent(" in Yard") && HasSent("ABCD"));

    FString Bundle;
    FFileHelper::LoadFileToString(Bundle, *Yard.Write(L"-200"));
    Say(Yard, Socket, std::string("B\1\0\0\0", 5) + FakeNarrow(*Bundle));
    Yard.Import(L"-100");
    Yard.Play(60);
    EXPECT(Near(Yard.Behind(), 200));
    AActor *Door = Yard.Screen(-150);
    Door->FakeName = L"CellarDoor";
    Yard.Play(10);
    EXPECT(HasSent("CellarDoor"));
    FYard::Move(Door, {900, 0, 0});
    Say(Yard, Socket, R"(R{"override": "aim"})");
    EXPECT(Yard.Camera->GetTagShare({L"Camera.Aim"}) > 0);

    Socket.OnClosed().Broadcast(1006, L"", false);
    Say(Yard, AcceptLink(Yard), "Xit is full");
    EXPECT(Logged(L"it is full"));
    Say(Yard, AcceptLink(Yard), "Xit is full");
    Yard.Play(300);
    EXPECT(Near(Yard.Behind(), 200) && Yard.Camera->GetTagShare({L"Camera.Aim"}) == 0);

    const IWebSocket &Last = AcceptLink(Yard);
    Yard.Camera->bLiveLink = false;
    Yard.Play(1);
    EXPECT(!Last.bFakeIsWanted);
    Yard.Camera->bLiveLink = true;
    Yard.Camera->LinkAddress = L"nowhere";
    Yard.Play(2);
    EXPECT(Logged(L"nowhere") && FakeWebSockets.size() == 1);
}

void Run(const char *Name, void (*Test)(FYard &), const char *Folder)
{
    const int Before = Failures;
    for (const bool bWithManager : {false, true}) {
        FYard Yard(UTF8_TO_TCHAR(Folder), bWithManager);
        Test(Yard);
        EXPECT(FakeLog.IsEmpty());
    }
    std::printf("%s %s\n", Failures == Before ? "ok    " : "FAILED", Name);
}

} // namespace

#define RUN(Test) Run(#Test, Test, Arguments[1])

int main(int, char **Arguments)
{
    RUN(AnExportIsEnough);
    RUN(ASocketIsFoundInTheSubjectsMeshes);
    RUN(OnlyAWallPullsTheCameraIn);
    RUN(TheCollisionCheckIsCleanAndFindsAWrongChannel);
    RUN(AWalkIsSavedAsATake);
    RUN(ABlendOfViewTargetsIsOneUpdateAFrame);
    RUN(EffectsReachThePlayerAndAreTakenBack);
    RUN(TagsAndCrouchingDriveParameters);
    RUN(RequestsGiveEventsOrAReason);
    RUN(LockOnTurnsTheController);
    RUN(ActorsPlayRoles);
    RUN(TheLensReachesTheViewAndLeavesTheComponentAlone);
    RUN(JumpsInPositionAreNotChased);
    RUN(AReimportIsPlayedAndAFaultyOneIsNot);
    RUN(ZonesLineUpAndAWrongLevelIsToldOnce);
    RUN(AFaultyFirstImportLeavesNothingBehind);
    RUN(ACameraThatIsTurnedOffLetsGo);
    RUN(OnlyACameraThatIsLookedThroughRuns);
    RUN(AMissingExportIsToldOnce);
    RUN(TheEditorTunesALinkedCameraAndMayComeAndGo);
    return Failures > 0;
}
