#pragma once

#include <QObject>

class AuditTest : public QObject
{
    Q_OBJECT

private slots:
    void walksEveryFloorAndNoSealedRoom();
    void findsEveryDoorThatTheCharacterFits();
    void jumpsOnlyWhenAsked();
    void stopsAtTheLargestArea();

    void anOpenPlaneIsClean_data();
    void anOpenPlaneIsClean();
    void aPlainWallIsNoFault();
    void findsALowTunnel();
    void findsAPillar();
    void findsAModeWithNoProtection();
    void triesVariants();
    void triesModesWhereZonesPickThem();
    void findingsReplayToTheSameFault();
    void threadsAndShardsChangeNothing();
    void aBaselineExcusesOnlyItsOwnPlaces();
    void canBeCanceled();
    void namesStayTextOnThePage();

    void commandReportsAndItsTakesSimulate();
    void commandMergesShardsAndObeysABaseline();
    void commandRefusesBadInput_data();
    void commandRefusesBadInput();
};
