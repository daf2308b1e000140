#pragma once

#include "editor/shell/MainWindow.h"
#include "support/Files.h"

// QCOMPARE on JSON tries the overload for this type, which must then be complete.
#include <QFloat16>
#include <QTest>
#include <QTimer>

class QTreeWidgetItem;

template <>
inline char *QTest::toString(const jibarm::Json &json)
{
    return qstrdup(json.dump().c_str());
}

namespace jibarm {

/// The document, the main window and its own panels. Each test starts with a new shooter project on disk.
class ShellTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase();
    void init();
    void cleanup();

    // DocumentTest.cpp
    void fieldsInheritDefaultAndReset();
    void renamingAModeKeepsItsBlends();
    void renamingAParameterRewritesConditions();
    void renamingAChoicesValueFollowsItsUses();
    void renamingAnythingLeavesTemplatesValid();
    void liveTuningSavesOnlyTheEdit();
    void newAssetsOfEveryKindAreValid();
    void randomEditsUndoToTheSameBytes();
    void checksAfterRandomEditsAreThoseOfAFreshStart();
    void anEditIsCheckedInEveryAssetThatItReaches();

    // ShellTest.cpp
    void assetsAreMadeRenamedAndFiltered();
    void deletingNamesReferrersAndProblemsLeadToThem();
    void pressingAModeLeavesTheSelectionForADrag();
    void exportRemembersItsFolderAndRefusesErrors();
    void droppingAMeshImportsIt();
    void welcomePageMakesAndReopensProjects();
    void shortcutsChangeAndShowConflicts();
    void layoutAndThemeAreRemembered();
    void selectingAGraphGivesItRoom();
    void commandLineAnswersWithoutADisplay();

    // WalkthroughTest.cpp
    void theMainJobRunsEndToEnd();
    void theTutorialWorksAsWritten();

    // SafekeepingTest.cpp
    void failedSaveKeepsFilesAndEdits();
    void outsideChangesReload();
    void conflictsAreAskedAbout();
    void savingAsksBeforeItLosesAnything();
    void closingAsks();
    void vanishedProjectCanBeSavedAgain();
    void workIsRecoveredAfterAKill();

    // SharedFolderTest.cpp
    void anEditChangesOnlyItsOwnText();
    void undoLeavesWhatCameFromDisk();
    void undoKeepsAFileThatOthersHaveBuiltOn();
    void unreadableFilesHideNoOtherChange();
    void aBadTakeStopsNeitherPreviewNorExport();
    void renamingKeepsLinksAndTraces();
    void deletingTakesAlongWhatUndoBringsBack();
    void aConflictDecidesOnlyItsOwnField();
    void editsFollowAMovedFileAndTakesMakeWay();
    void aReloadWaitsForWhatIsBeingTyped();
    void linkedFoldersAreWatched();
    void aRecordingAndARenameAreRecovered();

private:
    std::filesystem::path path(const std::string &relative = {}) const { return m_scratch->path("game/" + relative); }
    std::string onDisk(const std::string &relative) const { return test::contentsOf(path(relative)); }
    /// Writes a mode with this field of view, as another program would.
    void writeMode(const std::string &id, int fov, const std::string &more = {}) const;
    std::unique_ptr<Document> openDocument(const std::string &relative = "game") const;

    void openWindow();
    Document &document() { return m_window->document(); }
    FieldRef fovOf(const std::string &mode) { return {document().find(AssetKind::Mode, mode), "/lens/fov"}; }
    QTreeWidgetItem *assetRow(const QString &name) const;
    void trigger(const QString &command);
    void answerDialog();

    std::optional<test::Scratch> m_scratch;
    std::shared_ptr<Preferences> m_preferences;
    std::unique_ptr<MainWindow> m_window;

    QTimer m_answering;
    QStringList m_answers; ///< For the next dialogs: a message's button, or the path for a file dialog.
    QStringList m_asked;   ///< What the message boxes said.
};

void clickRow(QTreeWidgetItem *item);

} // namespace jibarm
