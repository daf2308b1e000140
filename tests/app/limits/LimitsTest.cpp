#include "support/Assets.h"
#include "support/Files.h"
#include "support/Main.h"
#include "support/Process.h"
#include "world/HardLevels.h"

#include <QTest>

using namespace jibarm;
using namespace jibarm::test;
namespace fs = std::filesystem;

/// Files beyond each limit, given to the real program with 2 GB of address space and little processor time.
class LimitsTest : public QObject
{
    Q_OBJECT

    Finished runCapped(const QString &arguments) const;
    void checkRefusal(const QString &arguments, const QString &says, int status = 1) const;

    std::unique_ptr<Scratch> m_scratch;

private slots:
    void init();
    void assets_data();
    void assets();
    void fileSizes();
    void curveTables_data();
    void curveTables();
    void triangles();
    void memoryThatRunsOutIsExplained();
    void largeRealUseFits();
    void theImportEndsWithItsParent();
    void aMovedInstallationFindsTheImportProgram();
};

namespace {

using Maker = std::function<std::string()>;

/// Each # in the item stands for its index.
std::string repeated(size_t count, std::string_view item, std::string_view separator = ",")
{
    std::string text;
    for (size_t i = 0; i < count; ++i) {
        text.append(i == 0 ? "" : separator);
        for (const char c : item)
            c == '#' ? text.append(std::to_string(i)) : text.append(1, c);
    }
    return text;
}

std::string list(size_t count, std::string_view item)
{
    return repeated(count, item).insert(0, 1, '[') + ']';
}

std::string withField(const char *kind, const std::string &key, const std::string &value)
{
    return assetText(kind, "big", inQuotes(key) + ": " + value);
}

} // namespace

Finished LimitsTest::runCapped(const QString &arguments) const
{
    // Processor time does not depend on the machine's load. AddressSanitizer reserves terabytes, and is slow.
    const QString caps = JIBARM_IS_SANITIZED ? "" : "ulimit -v 2000000; ulimit -t 20; ";
    return runProgram("sh", {"-c", caps + "exec \"$0\" " + arguments, JIBARM_PROGRAM}, m_scratch->path());
}

void LimitsTest::checkRefusal(const QString &arguments, const QString &says, int status) const
{
    const Finished refused = runCapped(arguments);
    VERIFY_CONTAINS(refused.out + refused.err, says);
    QCOMPARE(refused.status, status);
}

void LimitsTest::init()
{
    m_scratch = std::make_unique<Scratch>();
    m_scratch->write("game/jibarm.json", project(R"("defaultMode": "m")"));
    m_scratch->write("game/m.json", mode("m", R"("tag": "A")"));
}

void LimitsTest::assets_data()
{
    QTest::addColumn<Maker>("make");
    const auto row = [](const char *says, const Maker &make) { QTest::newRow(says) << make; };
    row("nested 100 deep at most", [] { return std::string(1'000'000, '['); });
    row("20000 fields at most", [] { return mode("big", repeated(20'001, R"("k#": 0)")); });
    row("1000 bytes long at most", [] { return withField("mode", std::string(1001, 'k'), "0"); });
    row("repeat 1000 fields at most", [] { return mode("big", repeated(2000, R"("tag": "A")")); });
    row("1000000 items at most", [] { return withField("take", "keys", list(1'000'001, "0")); });
    row("5000000 values at most", [] { return list(6, list(900'000, "0")); });
    row("100000 events at most", [] { return withField("take", "events", list(100'001, "{}")); });
    row("100000 keys at most",
        [] { return withField("mode", "lens", R"({"fov": {"over": "pitch", "keys": )" + list(100'001, "{}") + "}}"); });
    row("256 layers at most", [] { return withField("graph", "layers", list(10'001, R"({"id": "l#"})")); });
    row("257 items, but may have 256 at most",
        [] { return withField("graph", "layers", list(257, R"({"id": "l#"})")); });
    row("10000 states at most",
        [] { return withField("graph", "layers", list(11, R"({"states": )" + list(1000, R"({"id": "s#"})") + "}")); });
    row("the condition is too long", [] {
        return withField("graph", "layers",
                         R"([{"id": "l", "states": [{"id": "s"}], "transitions": [{"to": "s", "when": ")" +
                             std::string(1'000'000, '(') + R"("}]}])");
    });
    row("checking stops after 50000 problems", [] { return withField("take", "keys", list(60'000, "0")); });
}

void LimitsTest::assets()
{
    QFETCH(Maker, make);
    m_scratch->write("game/big.json", make());
    checkRefusal("validate game", QTest::currentDataTag());
}

void LimitsTest::fileSizes()
{
    const auto sparse = [&](const char *file, std::uintmax_t megabytes) {
        fs::resize_file(m_scratch->write(file, ""), (megabytes << 20) + 1);
    };
    sparse("game/big.json", 100);
    checkRefusal("validate game", "larger than 100 MB", 2);
    m_scratch->write("big.csv", std::string((16 << 20) + 1, ','));
    checkRefusal("curves import big.csv", "16 MB at most");
    sparse("big.fbx", 2048);
    checkRefusal("level big.fbx", "larger than 2048 MB");
}

void LimitsTest::curveTables_data()
{
    QTest::addColumn<Maker>("make");
    const auto row = [](const char *says, const Maker &make) { QTest::newRow(says) << make; };
    row("1000000 cells at most", [] { return std::string(1'000'001, '\t'); });
    row("10000 keys in a curve at most", [] { return repeated(10'001, "#,1", "\n"); });
    row("too many problems", [] { return repeated(5000, "x,1,?", "\n").insert(0, "---,1,2\n"); });
}

void LimitsTest::curveTables()
{
    QFETCH(Maker, make);
    m_scratch->write("big.csv", make());
    checkRefusal("curves import big.csv", QTest::currentDataTag());
}

void LimitsTest::triangles()
{
    const char *says = "more than 20 million triangles";
    GridGltf grid = gridGltf(100, 50'000);
    m_scratch->write("grid.bin", grid.buffer);
    m_scratch->write("instanced.gltf", grid.json);
    checkRefusal("level instanced.gltf", says);

    grid = gridGltf(100);
    m_scratch->write("declared.gltf", grid.json.replace(grid.json.find("60000"), 5, "900000000"));
    checkRefusal("level declared.gltf", says);

    if (JIBARM_IS_SANITIZED)
        return;
    const std::string fan = repeated(10'001, "1 2 3", " ").insert(0, "f ");
    m_scratch->write("fans.obj", repeated(667, fan, "\n").insert(0, "v 0 0 0\nv 1 0 0\nv 0 1 0\n"));
    checkRefusal("level fans.obj", says);
}

void LimitsTest::memoryThatRunsOutIsExplained()
{
    if (JIBARM_IS_SANITIZED)
        QSKIP("AddressSanitizer cannot run with a cap on address space");
    m_scratch->write("endless.dae", endlessDae());
    checkRefusal("level endless.dae", "not enough memory to read it");
}

void LimitsTest::largeRealUseFits()
{
    // Ten minutes at 60 keys a second, and a graph ten times as large as any that one would draw.
    const std::string key = R"({"t": #e-2, "move": [1, 0.5], "look": [0.25, 0], "mouse": [#, 7]})";
    const size_t keys = JIBARM_IS_SANITIZED ? 3600 : 36'000;
    m_scratch->write("game/long.json", assetText("take", "long", R"("duration": 600, "keys": )" + list(keys, key)));
    m_scratch->write("game/graph.json",
                     withField("graph", "layers",
                               R"([{"id": "l", "states": )" + list(500, R"({"id": "s#", "mode": "m"})") +
                                   R"(, "transitions": )" + list(500, R"({"to": "s#", "when": "speed == #"})") + "}]"));
    const Finished checked = runCapped("validate game");
    QVERIFY2(checked.status == 0, qPrintable((checked.out + checked.err).left(2000)));
}

void LimitsTest::theImportEndsWithItsParent()
{
    m_scratch->write("endless.dae", endlessDae());
    QProcess parent;
    parent.start(JIBARM_PROGRAM, {"level", m_scratch->path("endless.dae").c_str()});
    QVERIFY(parent.waitForStarted());
    QTRY_COMPARE_WITH_TIMEOUT(childProcesses(parent.processId()).size(), 1, 60'000);
    const fs::path child = fs::path("/proc") / childProcesses(parent.processId()).first().toStdString();
    parent.kill();
    QVERIFY(parent.waitForFinished());
    // A process that has ended has no program, even while nobody has collected it.
    std::error_code ignored;
    QTRY_VERIFY_WITH_TIMEOUT(fs::read_symlink(child / "exe", ignored).empty(), 60'000);
}

void LimitsTest::aMovedInstallationFindsTheImportProgram()
{
    const fs::path built = fs::path(JIBARM_PROGRAM).parent_path();
    const fs::path moved = m_scratch->path("my tools");
    fs::create_directory(moved);
    fs::copy(built / "jibarm", moved);
    fs::create_symlink(moved / "jibarm", m_scratch->path("link"));
    m_scratch->write("tiny.obj", "v 0 0 0\nv 0.5 0 0\nv 0 0 0.5\nf 1 2 3\n");
    const auto run = [&] {
        return runProgram(m_scratch->path("link").c_str(), {"level", "tiny.obj"}, m_scratch->path());
    };
    const Finished alone = run();
    VERIFY_CONTAINS(alone.err, "my tools/jibarm-import");
    QCOMPARE(alone.status, 2);

    fs::copy(built / "jibarm-import", moved);
    const Finished together = run();
    VERIFY_CONTAINS(together.out, "triangles  1");
    VERIFY_CONTAINS(together.err, "tiny.obj:1:1: warning: the level is 50 cm across");
    QCOMPARE(together.status, 0);
}

JIBARM_TEST(limits, LimitsTest)
#include "LimitsTest.moc"
