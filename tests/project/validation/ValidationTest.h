#pragma once

#include "project/Validate.h"
#include "support/Assets.h"
#include "support/Files.h"

#include <QTest>

namespace jibarm::test {

struct ProgramRun
{
    int status = -1;
    QString out;
    QString err;
};

/// Each test starts with the project `game`, whose only mode is `base`.
class ValidationTest : public QObject
{
    Q_OBJECT

    /// With `terminal`, standard output goes to that device.
    ProgramRun run(const QString &arguments, const QString &terminal = {}) const;
    std::string onDisk(const std::string &file) const;
    void write(const std::string &file, const std::string &text) const;
    Diagnostics problems() const;
    /// Their codes, in order and apart by spaces.
    QString codes() const;
    /// Asks Debian's python3-jsonschema about each document. Empty when it cannot be run.
    std::vector<bool> fitSchema(const std::filesystem::path &schema, const std::vector<Json> &documents) const;

    std::unique_ptr<Scratch> m_scratch;

private slots:
    void init();

    void exampleBreaksItsRuleAlone_data();
    void exampleBreaksItsRuleAlone();
    void catalogHoldsEveryCode();
    void pageMatchesTheCatalog();
    void projectSetsSeverities();
    void reportsEverythingInOneStableRun();
    void brokenFileBlamesNoOther_data();
    void brokenFileBlamesNoOther();
    void oneAssetDoesNotPassBesideABrokenFile();
    void longLinesOfModesAreChecked();

    void meaning_data();
    void meaning();
    void overshootAgreesWithSampling();
    void hopelessTransitionsAgreeWithSampling();

    void fixEditsOnlyTheSlip_data();
    void fixEditsOnlyTheSlip();
    void fixLeavesWhatIsInDoubt_data();
    void fixLeavesWhatIsInDoubt();
    void fixKeepsTheEncoding_data();
    void fixKeepsTheEncoding();
    void fixReportsAndSparesExports();
    void textEditsMatchJsonEdits();

    void colorsOnlyATerminal();
    void sarifDescribesTheRun();
    void sarifFitsItsSchema();
    void junitKeepsNamesAsText();

    void savedAnotherWayExportsTheSame_data();
    void savedAnotherWayExportsTheSame();
    void doubtNamesItsCause_data();
    void doubtNamesItsCause();
    void otherCodePagesAreRefused();
    void meshPathsAsTyped();
    void decimalCommaLocaleChangesNothing();
    void version1SamplesKeepTheirMeaning();
    void version1RecordingsStillReplay();
    void olderVersionsMigrateStepByStep();

    void newProjectsPointToTheirSchema();
    void schemaAgreesWithTheLoader();
};

} // namespace jibarm::test
