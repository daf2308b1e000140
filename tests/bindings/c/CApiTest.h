#pragma once

#include <QObject>

/// Calls the library as a game does, and judges the results with the editor's own playtest.
class CApiTest : public QObject
{
    Q_OBJECT

private slots:
    // Calls.cpp
    void layoutIsFrozen();
    void loadsABundleOrOneMode();
    void reportsWhatIsWrongWithABundle();
    void parametersTagsAndOutputs();
    void overridesAndEvents();
    void inputPressesActionsAndSteers();
    void shakesModifiersAndFades();
    void viewTargets();
    void levelsZonesAndLockOn();
    void raysStandInForOverlap();

    // CollisionCheck.cpp
    void namesEachFaultOfCollision_data();
    void namesEachFaultOfCollision();

    // Misuse.cpp
    void everyCallRefusesBadHandles();
    void everyCallRefusesNullAndNonFiniteArguments();
    void handlesRunOutAndComeBackDifferent();
    void structsOfOtherSizes();
    void grownStructsServeOlderCallers();
    void callbacksCannotReenter();
    void garbageFromCallbacksIsHarmless();
    void camerasRunOnSeparateThreads();
    void framesAllocateNothing();

    // Spaces.cpp
    void rotationsAreEachEnginesOwn_data();
    void rotationsAreEachEnginesOwn();
    void lensIsEachEnginesOwn_data();
    void lensIsEachEnginesOwn();
    void everySpacePlaysAlike_data();
    void everySpacePlaysAlike();

    // Sockets.cpp
    void modesFollowSockets_data();
    void modesFollowSockets();
    void socketsLastThroughANewExport();
    void measuredParametersAreReadOnly();

    // LiveTuning.cpp
    void swapToTheSameBundleChangesNothing();
    void swapEasesToNewSettings();
    void swapKeepsStateByName();
    void badBundleLeavesTheOldOneRunning();

    // Link.cpp
    void theEditorMirrorsTheGame_data();
    void theEditorMirrorsTheGame();
    void linkingChangesNoViewAndAllocatesLittle();
    void editsEaseInAndStay();
    void theEditorsRequestsEndWithTheLink();
    void aStalledEditorCostsBoundedMemory();
    void aFloodingGameIsHeardAgainLater();
    void anotherVersionIsToldSo();

    // Requests.cpp
    void everyRequestPlaysAsInATake();
    void aBadRequestChangesNothing();
    void slipsGiveOneWarningEach();

    // Views.cpp
    void offsetsAndFieldsOfView();
    void ownModifiers();
    void interfaceAndStackSwitch();
    void cutsAreFlagged();
    void aimRayHasNoShake();
    void aimKeepsItsRoll();
    void originShiftMovesEverything_data();
    void originShiftMovesEverything();
    void levelsTintAndMarks();
    void protectsAnotherBody();

    // Players.cpp
    void optionsBelongToOneCamera();
    void rebindsAControl();
    void startsUpInStages();
    void reportsToAServer();

    // Rollback.cpp
    void replaysInputsBitForBit_data();
    void replaysInputsBitForBit();
    void savingAndRestoringAllocateNothing();

    // Recordings.cpp
    void recordingIsWhatThePlayerSaw_data();
    void recordingIsWhatThePlayerSaw();
    void recordingChangesNothing();
    void recordingReplaysCloselyAtAnotherRate();
    void recordingKeepsEveryFocus();
    void aLongRecordingStillOpens();
    void keepsTheLastSeconds_data();
    void keepsTheLastSeconds();
    void recordingOutlivesWhatItNames();
    void aDamagedStateIsHarmless();
};
