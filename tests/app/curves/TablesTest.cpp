#include "project/curves/CurveTableWriter.h"
#include "support/Main.h"
#include "support/Process.h"

#include <QLocale>
#include <QTest>
#include <nlohmann/json.hpp>

#include <random>

using namespace jibarm;

/// Reading other people's curve tables and curve assets.
class TablesTest : public QObject
{
    Q_OBJECT

    /// "x 0:1.5 2.5:-2 y 0:3"
    QString keysIn(const std::string &text);

    Diagnostics m_problems;
    ImportedCurves m_curves;

private slots:
    void tablesAsSpreadsheetsSaveThem_data();
    void tablesAsSpreadsheetsSaveThem();
    void doubtNamesItsPlaceValueAndFix_data();
    void doubtNamesItsPlaceValueAndFix();
    void numbersOfAnyLocaleAreRightOrRefused();
    void namesThatLookLikeUnitsComeBack();
    void curveAssetsInEachForm_data();
    void curveAssetsInEachForm();
    void curveAssetsKeepTheirShape();
    void storedSlopesOutrankAutoTangents();
};

QString TablesTest::keysIn(const std::string &text)
{
    m_problems.clear();
    m_curves = readCurveTable(text, "t", {}, m_problems);
    QStringList words;
    for (const ImportedCurve &curve : m_curves) {
        words << curve.key.name.c_str();
        for (const CurveKey &key : curve.value.keys)
            words << QString::number(key.t, 'g', 16) + ':' + QString::number(key.v, 'g', 16);
    }
    return words.join(' ');
}

void TablesTest::tablesAsSpreadsheetsSaveThem_data()
{
    QTest::addColumn<QString>("table");
    QTest::addColumn<QString>("curves");
    QTest::addColumn<QString>("problem");
    const auto row = [](const char *name, const char *table, const char *curves, const char *problem = "") {
        QTest::newRow(name) << table << curves << problem;
    };
    const char *both = "x 0:1.5 2.5:-2 y 0:3 2.5:4";
    row("plain", "---,0,2.5\nx,1.5,-2\ny,3,4\n", both);
    row("semicolons", "---;0;2,5\r\nx;1,5;-2\r\ny;3;4\r\n", both);
    row("quoted decimal commas", "---,0,\"2,5\"\nx,\"1,5\",-2\ny,3,4", both);
    row("tabs", "---\t0\t2,5\nx\t1,5\t−2\ny\t3\t4", both);
    row("separator line", "sep=;\n---;0;2,5\nx;1,5;-2\ny;3;4", both);
    row("title and gaps", "Camera curves,,,\n,,,\n,---,0,2.5\n\n,x,1.5,-2,\n,,,\n,y,3,4\n,,,\n", both);
    row("title with a year", "Curves,2026\n---,0,2.5\nx,1.5,-2\ny,3,4\n", both);
    row("corner taken for a formula", "#NAME?,0,2.5\nx,1.5,-2\ny,3,4\n", both);
    row("total", "---,0,2.5\nx,1.5,-2\ny,3,4\nTotal,4.5,2\n", both, "curve-table-total");
    row("total with the times", "---,0,2.5\nx,1.5,-2\ny,3,4\nTotal,4.5,4.5\n", both, "curve-table-total");
    row("empty column", "---,,0,2.5\nx,,1.5,-2\ny,,3,4\n", both);
    row("German total", "---;0;2,5\nx;1,5;-2\ny;3;4\n;;\nSUMME:;;2\n", both, "curve-table-total");
    row("total of keys", "Time,Value\n0,1.5\n2.5,-2\nTotal,-0.5\n", "x 0:1.5 2.5:-2", "curve-table-total");
    row("curve named total", "---,0\nx,1\ntotal,7\n", "x 0:1 total 0:7");
    row("curve that is a sum", "---,0\nx,0\ny,5\nz,5\n", "x 0:0 y 0:5 z 0:5");
    row("thousands or decimals", "---,0\nx,\"1,500\"\ny,2\n", "y 0:2", "bad-curve-table");
    row("no name", "---,0\n,1\ny,2\n", "y 0:2", "bad-curve-table");
    row("repeated time", "---,1,1\nx,1,2\n", "", "bad-curve-table");
    row("huge", "---,0,1\nx,1e308,-1e308\n", "", "bad-curve-table");
    row("no keys", R"([{"Name": "x"}])", "", "bad-curve-table");

    row("units in cells", "Pitch,0°,2.5°\nx,1.5 cm,-2cm\ny,30 mm,0.04 m\n", both);
    row("units in row headings", "Time [ms],0,2500\nx (m),0.015,-0.02\ny_mm,30,40\n", both);
    row("units in column headings", "TimeMs,X in m,Y（cm）\n0,0.015,3\n2500,-0.02,4\n", both);
    row("row of units", "Time,X,Y\nms,[m],-\n0,0.015,3\n2500,-0.02,4\n", both);
    row("units in JSON", R"json([{"Name": "x (m)", "0 ms": 0.07, "500 ms": "2 cm"}])json", "x 0:7 0.5:2");
    row("percent", "---,0%,50%\nweight (%),25,100\n", "weight 0:0.25 0.5:1");
    row("radians", "---,3.141592653589793 rad\nfov,1\n", "fov 180:1");
    row("words that are no units", "---,0\nBlendIn,1\npitch_min,2\nx[0],3", "BlendIn 0:1 pitch_min 0:2 x[0] 0:3");

    row("thousands apart", "---;1 000;2'000;3\u00A0000,5\nx;1;2;3", "x 1000:1 2000:2 3000.5:3");
    row("thousands points", "---;500;1.000\nx;1.234,5;1,125", "x 500:1234.5 1000:1.125");
    row("thousands commas", "---\t500\t1,000\nx\t1,234.5\t1.125", "x 500:1234.5 1000:1.125");
    row("three decimals", "---,0,1.125\nx,1.500,2.000", "x 0:1.5 1.125:2");
    row("three decimals beside one", "---;0;1,000\nx;2,5;1,125", "x 0:2.5 1:1.125");
    row("JSON's own numbers", R"([{"Name": "x", "0,5": 1.125, "1": 2}])", "x 0.5:1.125 1:2");

    row("reordered columns", "Time,Y,X\n0,3,1.5\n2.5,4,-2\n", both);
    row("times last", "y,x,t\n3,1.5,0\n4,-2,2.5\n", both);
    row("pitch last", "Y,X,Pitch (deg)\n3,1.5,0\n4,-2,2.5\n", both);
    row("headings in a comment", "# time,y,x\n0,3,1.5\n2.5,4,-2\n", both);
    row("times in the last row", "x,1.5,-2\ny,3,4\nTime,0,2.5\n", both);
    row("rotation", "Yaw,Roll,Pitch,Speed\n1,2,3,600\n", "Pitch 600:3 Roll 600:2 Yaw 600:1");
    row("other names", "Pitch,Up,Right,Forward\n0,1,2,3\n", "Forward 0:3 Right 0:2 Up 0:1");
    row("a curve named Time", "---,0\nTime,1\n", "Time 0:1");
    row("remarks", "Note,Time,X,Y\nlow,0,1.5,3\n,2.5,-2,4\n", both, "curve-detail-lost");
    row("remarks after rows", "---,0,2.5,Note\nx,1.5,-2,fine\ny,3,4\n", both, "curve-detail-lost");
    row("times that Unreal may have borrowed",
        R"([{"Name": "x", "0": 1, "1": 2, "5": 3}, {"Name": "y", "0": 4, "1": 5}])", "x 0:1 1:2 5:3 y 0:4 1:5",
        "curve-detail-lost");
}

void TablesTest::tablesAsSpreadsheetsSaveThem()
{
    QFETCH(QString, table);
    QTEST(keysIn(table.toStdString()), "curves");
    QVERIFY(m_problems.size() <= 1);
    QTEST(QString(m_problems.empty() ? "" : m_problems[0].code.c_str()), "problem");
}

void TablesTest::doubtNamesItsPlaceValueAndFix_data()
{
    QTest::addColumn<QString>("table");
    QTest::addColumn<int>("line");
    QTest::addColumn<QString>("says");
    const auto row = [](const char *table, int line, const char *says) {
        QTest::newRow(QByteArray(table).simplified()) << table << line << says;
    };
    row("---;0;500;1.000\nfov;80;90;100", 1, R"("1.000" could be 1 or 1000; write 1000, or 1.0000)");
    row("---;0\nx;-1,500", 2, R"("-1,500" could be -1.5 or -1500)");
    row("---;0,5\nx;1.125", 2, R"("1.125" could be)");
    row("---,0,500,1.000\nfov,80,90,100", 1, R"("1.000" could be)");
    row(R"([{"Name": "x", "500": 1, "1.000": 2}])", 1, R"("1.000" could be)");
    row("1,000,2,000\n", 1, R"("1,000" looks like one number)");
    row("---;0\nx;12 34", 2, R"("12 34" is not a plain number)");
    row("---,0\nx,2 yd", 2, R"("yd" is no unit)");
    row("---,0 f,1 f\nx,1,2\ny,3,4", 1, R"("f" is no unit)");
    row("Time (frames),X\n0,1", 1, R"("frames" is no unit)");
    row("Time,X\ns,yd\n0,1", 2, R"("yd" is no unit)");
    row("Time,X (m)\ns,cm\n0,1", 2, R"("cm" is not the unit in the heading)");
    row("---,0,1\nx,1 m,2", 2, R"("2" has no unit, though "1 m" has)");
    row("---,0\nx (cm),2 s", 2, R"("2 s" stands among lengths)");
    row("Offsets (m)\nTime,X\n0,1", 1, "put the unit in each heading");
    row("Name,Unit,0\nx,m,1", 2, "put the unit in each heading");
    row("Pitch,Low,High\nx,60,-10\nfov,90,80", 1, R"("High" is not a number)");
    row("X,Y,Z\n1,2,3", 1, R"("x" could be a curve or the times)");
    row("Pitch,Yaw,Roll\n1,2,3", 1, R"("Pitch" could be a curve or the times)");
    row("OffsetZ,OffsetY,OffsetX,Distance\n1,2,3,4", 1, R"("OffsetZ" could be a curve or the times)");
    row("Forward,1,2\nUp,3,4", 1, R"("Forward" could be a curve or the times)");
    row(R"([{"Name": "x", "Unit": "m", "0": 1}])", 1, R"("Unit" is neither)");
    row("```csv\n0,1\n```", 1, "code fence");
    row("Fov,Pitch\n80,0", 1, R"("Fov" could be a curve or the times)");
    row("x,1,2\ny,3,4", 1, R"("x" could be a curve or the times)");
    row("Time,Y,X\n0,1,2,3", 2, "a value under each heading");
    row("0,n/a\n1,2", 1, R"("n/a" is not a plain number)");
    row("0\n1,2", 1, "this row has 1 cells");
    row("{\"FloatCurve\": {\"Keys\": [\n{\"Time\": 0}]}}", 2, "needs a time and a value");
    row(R"({"Keys": [{"Time": 0, "Value": "n/a"}]})", 1, R"("n/a" is not a number)");
    row(R"({"Keys": [{"Time": 0, "Value": 1, "InterpMode": "Bezier"}]})", 1, "write RCIM_Linear");
    row(R"({"Keys": [{"Time": 0, "Value": 1}, {"Time": 0, "Value": 2}]})", 1, "the time 0 is given twice");
    row(R"({"FloatCurve": 3})", 1, "a curve is an object");
    row(R"({"kind": "mode"})", 1, "neither a curve table");
}

void TablesTest::doubtNamesItsPlaceValueAndFix()
{
    QFETCH(QString, says);
    QFETCH(QString, table);
    QCOMPARE(keysIn(table.toStdString()), "");
    QVERIFY(hasErrors(m_problems));
    VERIFY_CONTAINS(m_problems.back().message.c_str(), says);
    QTEST(m_problems.back().line, "line");
}

void TablesTest::numbersOfAnyLocaleAreRightOrRefused()
{
    std::mt19937 random(1);
    int read = 0;
    for (int round = 0; round < 600; ++round) {
        const QLocale locale(std::array{"en_US", "de_DE", "fr_FR", "de_CH", "sv_SE", "C"}[size_t(round % 6)]);
        const int decimals = int(random() % 5);
        std::vector<double> values(3);
        QString table = "---;0;1;2\nx";
        for (double &value : values) {
            value = (double(random() % 2'000'000) - 1e6) / std::pow(10, decimals);
            table += ';' + locale.toString(value, 'f', decimals);
        }
        if (keysIn(table.toStdString()).isEmpty()) {
            VERIFY_CONTAINS(m_problems.at(0).message.c_str(), "could be");
            continue;
        }
        ++read;
        for (size_t i = 0; i < values.size(); ++i)
            QVERIFY2(m_curves[0].value.keys[i].v == values[i], qPrintable(table));
    }
    QVERIFY(read > 400);
}

void TablesTest::namesThatLookLikeUnitsComeBack()
{
    for (const char *name : {"outputs.delay (ms)", "Fov (old)", "size_m", "rad"}) {
        for (const CurveTableFormat format : {CurveTableFormat::TableCsv, CurveTableFormat::TableJson})
            QCOMPARE(keysIn(writeCurveTable({{{name}, {.keys = {{0, 2}}}}}, format).text), QString(name) + " 0:2");
    }
}

void TablesTest::curveAssetsInEachForm_data()
{
    QTest::addColumn<QString>("json");
    QTest::addColumn<QString>("curves");
    const auto row = [](const char *name, QString json, const char *curves) {
        json.replace("$A", R"({"Keys": [{"Time": 9, "Value": 2}, {"Time": -9.5, "Value": 1}]})");
        json.replace("$B", R"({"keys": [{"time": 0, "value": 7}], "defaultValue": 3.4028234663852886e+38})");
        QTest::newRow(name) << json << curves;
    };
    const char *vector = "x -9.5:1 9:2 y 0:0 z 0:7";
    row("Unreal's vector", R"({"floatCurves": [$A, {"keys": [], "defaultValue": 3.4028235e38}, $B]})", vector);
    row("Unreal's float", R"({"floatCurve": $B, "bIsEventCurve": false})", "x 0:7");
    row("FModel's vector", R"([{"Type": "AssetImportData", "Name": "AssetImportData"},
        {"Type": "CurveVector", "Name": "Offset", "Properties": {"FloatCurves[2]": $B, "FloatCurves": $A}}])",
        vector);
    row("no first part", R"({"Properties": {"FloatCurves[1]": $B}})", "x 0:0 y 0:7 z 0:0");
    row("several assets", R"([{"Name": "A", "Properties": {"FloatCurve": $A}}, {"Name": "B", "FloatCurve": $B}])",
        "A.x -9.5:1 9:2 B.x 0:7");
    row("FModel's table", R"([{"Type": "CurveTable", "Rows": {"Fov": $B, "Lag": {"DefaultValue": 4}}}])",
        "Fov 0:7 Lag 0:4");
}

void TablesTest::curveAssetsInEachForm()
{
    QFETCH(QString, json);
    QTEST(keysIn(json.toStdString()), "curves");
    QVERIFY(m_problems.empty());
}

void TablesTest::curveAssetsKeepTheirShape()
{
    keysIn(R"({"FloatCurve": {"PreInfinityExtrap": "ERichCurveExtrapolation::RCCE_CycleWithOffset",
        "PostInfinityExtrap": 2, "Keys": [
        {"Time": 0, "Value": 1, "InterpMode": "RCIM_Cubic", "TangentMode": "RCTM_Break", "ArriveTangent": 5,
         "LeaveTangent": -2, "TangentWeightMode": "RCTWM_WeightedLeave", "ArriveTangentWeight": 9, "LeaveTangentWeight": 0.5},
        {"Time": 1, "Value": 3, "InterpMode": 1, "TangentMode": 1, "ArriveTangent": 4, "LeaveTangent": 4,
         "TangentWeightMode": 1, "ArriveTangentWeight": 0.25, "LeaveTangentWeight": 9},
        {"Time": 2, "Value": 0, "InterpMode": "RCIM_Linear", "TangentWeightMode": "RCTWM_WeightedNone"}]}})");
    const Curve expected{{{0, 1, Interpolation::Cubic, TangentMode::Break, 5, -2, {}, 0.5},
                          {1, 3, Interpolation::Constant, TangentMode::User, 4, 4, 0.25},
                          {2, 0, Interpolation::Linear}},
                         Extrapolation::CycleOffset,
                         Extrapolation::Oscillate};
    QVERIFY(m_curves.at(0).value == expected);
}

void TablesTest::storedSlopesOutrankAutoTangents()
{
    // The middle key's auto slope is 2. Unreal also stores others for an auto key, such as 0 at a peak.
    for (const double slope : {2.0, 0.0, 0.75}) {
        nlohmann::json keys;
        for (const auto &[time, value, own] : {std::array{0.0, 0.0, 0.0}, {2.0, 10.0, slope}, {4.0, 8.0, 0.0}})
            keys.push_back({{"Time", time},
                            {"Value", value},
                            {"InterpMode", "RCIM_Cubic"},
                            {"TangentMode", "RCTM_Auto"},
                            {"ArriveTangent", own},
                            {"LeaveTangent", own}});
        keysIn(nlohmann::json{{"Keys", keys}}.dump());
        const Curve &curve = m_curves.at(0).value;
        QCOMPARE(curve.keys[1].tangent, slope == 2 ? TangentMode::Auto : TangentMode::User);
        // Halfway along a Hermite segment of length h, the value is the mean plus h (m0 - m1) / 8.
        QCOMPARE(curve.evaluate(1), 5 - slope / 4);
        QCOMPARE(curve.evaluate(3), 9 + slope / 4);
    }
}

JIBARM_TEST(curve_tables, TablesTest)
#include "TablesTest.moc"
