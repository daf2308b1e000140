#include "playtest/FrameTimes.h"
#include "support/Main.h"
#include "support/Process.h"

#include <QTest>

#include <random>

using namespace jibarm;

/// The files that `simulate --frame-times` reads.
class FrameTimesTest : public QObject
{
    Q_OBJECT

private slots:
    void readsWhatTheFileSays_data();
    void readsWhatTheFileSays();
    void refusesWhatIsInDoubt_data();
    void refusesWhatIsInDoubt();
    void onlySecondsPassWithNoHeading();
};

void FrameTimesTest::readsWhatTheFileSays_data()
{
    QTest::addColumn<QString>("text");
    QTest::addColumn<QString>("steps");
    const auto row = [](const char *text, const char *steps = "0.02 0.04") {
        QTest::newRow(QByteArray(text).simplified()) << text << steps;
    };
    row("0.02\n0.04\n");
    row("# measured\r\n\"0,02\";\r\n\r\n 4e-2 \r\n");
    row("0.016\n0\n5\n2\n", "0.016 0 5 2");
    row("1\n", "1");
    row("0.004\n0.008\n0.016\n0.033\n0.1\n0.5", "0.004 0.008 0.016 0.033 0.1 0.5");
    row("Step (s)\n2\n3", "2 3");
    row("dt\n0\n0.01\n0.02", "0 0.01 0.02");
    row("20 ms\n40ms");
    row("ms\n20\n40");
    row("# frame time (ms)\n20\n40");
    row("Run 3, level 2\nGPU [µs]\n20 000\n40 000");
    row("Frame;frame_time_ms\n1;20,0\n2;40,0");
    row("Application,TimeInSeconds,MsBetweenPresents\ngame.exe,7.02,20\ngame.exe,7.06,40");
    row("Timestamp (ms)\n1000\n1020\n1060");
    row("Frame,ms\n1,20\n2,40");
    row("FPS\n50\n25");
    row("50 fps\n25 Hz");
}

void FrameTimesTest::readsWhatTheFileSays()
{
    QFETCH(QString, text);
    Diagnostics problems;
    QStringList steps;
    for (const double step : readFrameTimes(text.toStdString(), "f", problems))
        steps << QString::number(step);
    QCOMPARE(problems.empty() ? "" : toText(problems[0]), std::string());
    QTEST(steps.join(' '), "steps");
}

void FrameTimesTest::refusesWhatIsInDoubt_data()
{
    QTest::addColumn<QString>("text");
    QTest::addColumn<int>("line");
    QTest::addColumn<QString>("says");
    const auto row = [](const char *text, int line, const char *says) {
        QTest::newRow(QByteArray(text).simplified()) << text << line << says;
    };
    row("16.7\n16.6\n17.1", 1, "head the column with \"Frame time (ms)\", \"FPS\"");
    row("60", 1, "too long for seconds");
    row("FrameTime,GameThreadTime\n16.7,3\n16.6,4", 2, "\"16.7\" has no unit");
    row("0\n0.0167\n0.0333", 1, "like timestamps");
    row("Frame, Time (ms)\n1, 0.000\n2, 16.700\n3, 33.300", 2, "like timestamps");
    row("Timestamp\n0\n17\n33", 2, "too far apart");
    row("Timestamp (s)\n1\n0.5", 3, "put them in order");
    row("Timestamp (s)\n1", 2, "needs two");
    row("Step (ticks)\n3", 1, "no unit that can be converted");
    row("Step (ms)\n16,667", 2, "could be 16.667 or 16667");
    row("Step (cm)\n3", 2, "among lengths");
    row("16 ms\n17", 2, "has no unit");
    row("FPS\n0", 2, "gives no step");
    row("0.01\n-0.01", 2, "gives no step");
    row("0.01\nms\n16", 2, "is not a step");
    row("Frame,Step (ms)\n1,16,7", 2, "and has 3");
    row("Application,MsBetweenPresents\ngame.exe,20\ndwm.exe,16", 3, "another program");
    row("Frame,Step (ms)\n1,16\nAverage,16", 3, "remove this row");
    row("0.01\n#DIV/0!", 2, "is not a step");
    row("ms", 1, "there is no step");
}

void FrameTimesTest::refusesWhatIsInDoubt()
{
    QFETCH(QString, text);
    QFETCH(QString, says);
    Diagnostics problems;
    QVERIFY(readFrameTimes(text.toStdString(), "f", problems).empty());
    QVERIFY(hasErrors(problems));
    VERIFY_CONTAINS(problems[0].message.c_str(), says);
    QTEST(problems[0].line, "line");
}

void FrameTimesTest::onlySecondsPassWithNoHeading()
{
    std::mt19937 random(1);
    for (int round = 0; round < 200; ++round) {
        const double usual = 1.0 / double(15 + random() % 346);
        QString seconds;
        std::array<QString, 4> others;
        double total = 0;
        for (size_t frames = 12 + random() % 100; frames > 0; --frames) {
            const double step = random() % 20 ? usual * std::uniform_real_distribution(0.8, 1.25)(random) : 3;
            total += step;
            seconds += QString("%1\n").arg(step);
            const std::array numbers{step * 1000, 1 / step, total, total * 1000};
            for (size_t i = 0; i < others.size(); ++i)
                others[i] += QString("%1\n").arg(numbers[i], 0, 'f', 6);
        }
        Diagnostics problems;
        QCOMPARE(qsizetype(readFrameTimes(seconds.toStdString(), "f", problems).size()), seconds.count('\n'));
        for (const QString &other : others)
            QVERIFY2(readFrameTimes(other.toStdString(), "f", problems).empty(), qPrintable(other));
    }
}

JIBARM_TEST(frame_times, FrameTimesTest)
#include "FrameTimesTest.moc"
