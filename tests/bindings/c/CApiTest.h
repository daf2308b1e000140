#pragma once

#include <QObject>

/// Uses only <jibarm/jibarm.h>, and judges the results with the editor's own playtest.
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

    // Misuse.cpp
    void everyCallRefusesBadHandles();
    void everyCallRefusesNullAndNonFiniteArguments();
    void handlesRunOutAndComeBackDifferent();
    void structsOfOtherSizes();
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

    // LiveTuning.cpp
    void swapToTheSameBundleChangesNothing();
    void swapEasesToNewSettings();
    void swapKeepsStateByName();
    void badBundleLeavesTheOldOneRunning();
    void recordingReplaysToTheSameView_data();
    void recordingReplaysToTheSameView();
    void recordingKeepsStandingRequests();
    void recordingEndsWhenTheTakeIsFull();
};
