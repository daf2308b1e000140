#pragma once

#include "../NewDocument.h"
#include "editor/preview/Preview.h"
#include "editor/preview/TakeDeck.h"
#include "support/Check.h"
#include "support/Files.h"

namespace jibarm {

class TimelineTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase();

    // RecordingTest.cpp: the preview alone.
    void aRecordingReplaysAsItWasPlayed_data();
    void aRecordingReplaysAsItWasPlayed();
    void aRecordingIsCompactAndCanBeUndone();
    void aRecordingBeginsWhereThePlayerStands();
    void startingARecordingMovesNothing_data();
    void startingARecordingMovesNothing();
    void whatIsHeldAtTheStartCanBeLetGo();
    void aRecordingGoesOnFlying();
    void aRecordingKeepsTheShapeOfItsScreen();
    void aRecordingKeepsTheMovesOfDummies();
    void scrubbingGivesTheFramesThatWerePlayed();
    void anEditCancelsTheReplayBeforeIt();
    void aTakeLoopsOrStopsAtItsEnd();
    void aTakeFollowsRenamesAndErrors();
    void anUnsavedTakeOpensAtItsFrame();
    void pinnedSettingsSayWhatTheyCannotPlay();

    // TimelineTest.cpp: the real window.
    void recordsScrubsEditsAndCompares();
    void aRecordingKeepsWhatTheGameplayPanelBegan();
    void aGamesRecordingPlaysOnItsOwnFrames();
    void renamesReachIntoAGamesRecording();
    void keysFindPopsAndSetTheLoop();
    void aMinuteOfPlayIsSmall();
    void tabsStayUnderThePointer();
};

namespace test {

inline constexpr int replayPatience = 60'000;

inline bool awaitLevel(Preview &preview)
{
    return QTest::qWaitFor([&] { return preview.isLevelSettled(); }, replayPatience);
}

inline bool awaitReplay(Preview &preview)
{
    return QTest::qWaitFor([&] { return preview.isTakeSettled(); }, replayPatience);
}

inline void playFor(Preview &preview, double seconds)
{
    for (long frame = 0; frame < std::lround(seconds * 60); ++frame)
        preview.advance(1.0 / 60);
}

} // namespace test

} // namespace jibarm
