#include "support/Files.h"
#include "project/FileChanges.h"
#include "project/Folders.h"
#include "support/Main.h"

#include <QFileInfo>
#include <QScopeGuard>
#include <QTest>

#include <csignal>
#include <map>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

using namespace jibarm;
using namespace jibarm::test;
using namespace std::string_literals;
namespace fs = std::filesystem;

class FilesTest : public QObject
{
    Q_OBJECT

    fs::path path(const std::string &relative = {}) const { return m_scratch->path(relative); }

    /// Every entry, hidden ones too, with its contents or its link.
    std::map<fs::path, std::string> everything() const
    {
        std::map<fs::path, std::string> entries;
        for (const fs::directory_entry &entry : fs::recursive_directory_iterator(path()))
            entries[entry.path()] = entry.is_symlink()        ? fs::read_symlink(entry).string()
                                    : entry.is_regular_file() ? contentsOf(entry)
                                                              : "";
        return entries;
    }

    std::optional<Scratch> m_scratch;

private slots:
    void init() { m_scratch.emplace(); }

    void aFullDiskChangesNothing_data()
    {
        QTest::addColumn<int>("count");
        QTest::newRow("a few files") << 3;
        QTest::newRow("more than are staged at once") << 250;
    }

    void aFullDiskChangesNothing()
    {
        QFETCH(int, count);
        std::vector<FileContents> files{{path("new/deep/a.json"), "new"}, {path("link.json"), "new", "0.json"}};
        for (int i = 1; i < count; ++i)
            files.push_back({m_scratch->write(std::to_string(i) + ".json", "old"), "new"});
        files.push_back({m_scratch->write("large.json", "old"), std::string(5000, 'x')});
        m_scratch->write("0.json", "old");
        const fs::path doomed = m_scratch->write("doomed.json", "old");
        const auto before = everything();

        rlimit usual{};
        getrlimit(RLIMIT_FSIZE, &usual);
        const rlimit small{1000, usual.rlim_max};
        std::signal(SIGXFSZ, SIG_IGN);
        setrlimit(RLIMIT_FSIZE, &small);
        const std::optional<FileError> error = writeFiles(files, {doomed});
        setrlimit(RLIMIT_FSIZE, &usual);
        QVERIFY(error && error->file == path("large.json"));
        QVERIFY(everything() == before);

        QVERIFY(!writeFiles(files, {doomed}));
        QCOMPARE(contentsOf(path("0.json")), "new");
        QVERIFY(fs::is_symlink(path("link.json")) && !fs::exists(doomed));
    }

    void aRemovalThatFailsChangesNothing()
    {
        const fs::path kept = m_scratch->write("kept.json", "old");
        const fs::path first = m_scratch->write("first.json", "old");
        const fs::path locked = m_scratch->write("locked.json", "old");
        fs::permissions(locked, fs::perms::owner_read);
        fs::create_symlink("kept.json", path("link.json"));
        m_scratch->write("folder.json/inside", "");
        const auto before = everything();
        for (const fs::path &obstacle : {locked, path("folder.json")}) {
            QVERIFY(writeFiles({{kept, "new"}}, {first, path("link.json"), obstacle}));
            QVERIFY(everything() == before);
        }
    }

    void permissionsFollowTheUmaskAndTheOldFile()
    {
        const auto restore = qScopeGuard([usual = umask(002)] { umask(usual); });
        const fs::path old = m_scratch->write("old.json", "old");
        fs::permissions(old, fs::perms(0600));
        const uint group = geteuid() == 0 ? 50 : getegid();
        QCOMPARE(chown(old.c_str(), uid_t(-1), group), 0);
        QVERIFY(!writeFiles({{old, "new"}, {path("new.json"), "new"}}));
        QCOMPARE(QFileInfo(old).groupId(), group);
        QCOMPARE(int(fs::status(old).permissions()), 0600);
        QCOMPARE(int(fs::status(path("new.json")).permissions()), 0664);
    }

    void aReadErrorIsNoEndOfFile()
    {
        // It opens, and its first byte cannot be read.
        FileError error;
        QVERIFY(!readTextFile("/proc/self/mem", error));
        QVERIFY2(error.message.starts_with("cannot read it") && !error.place, error.message.c_str());
    }

    void textIsUtf8OrWhatItsMarkSays_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("result");
        const auto row = [](const char *name, const std::string &bytes, const char *result) {
            QTest::newRow(name) << QByteArray::fromStdString(bytes) << result;
        };
        row("empty", "", "");
        row("a mark alone", "\xEF\xBB\xBF", "");
        row("UTF-8", "é\n\xEF\xBF\xBD", "é\n\xEF\xBF\xBD");
        row("marked UTF-8", "\xEF\xBB\xBFé", "é");
        row("UTF-16 LE", "\xFF\xFE\xE9\0"s, "é");
        row("UTF-16 BE", "\xFE\xFF\0\xE9"s, "é");
        row("UTF-32", "\xFF\xFE\0\0\xE9\0\0\0"s, "é");
        row("a stray byte", "caméra\né \x92s", "2:3");
        row("Shift JIS", "id \x83\x4A\x83\x81", "1:4");
        row("Windows-1252", "cam\xE9ra", "1:4");
        row("a byte that starts like the replacement", "ab\xEFz", "1:3");
        row("cut within a character", "ab\xE7\x9B", "1:3");
        row("UTF-16 with no mark", "{\0}\0"s, "1:2");
        row("UTF-16 cut short", "\xFF\xFEz\0z"s, "1:2");
    }

    void textIsUtf8OrWhatItsMarkSays()
    {
        QFETCH(QByteArray, bytes);
        FileError error;
        const fs::path file = m_scratch->write("text", bytes.toStdString());
        const std::optional<std::string> text = readTextFile(file, error);
        QVERIFY(text || (error.place && error.message.ends_with("save the file as UTF-8")));
        QTEST(text ? QString::fromStdString(*text) : QString("%1:%2").arg(error.place->line).arg(error.place->column),
              "result");
        if (text && !text->empty())
            QCOMPARE(encodedLike(file, *text), bytes.toStdString());
    }

    void linksAreFollowedAndListedOnce()
    {
        m_scratch->write("game/modes/own.json", "");
        m_scratch->write("shared/deep/boss.json", "");
        m_scratch->write("neighbor.json", "");
        for (const auto &[link, target] : std::map<std::string, std::string>{{"game/alias", "modes"},
                                                                             {"game/above", ".."},
                                                                             {"game/copy.json", "modes/own.json"},
                                                                             {"game/gone", "nowhere"},
                                                                             {"game/modes/common", "../../shared"},
                                                                             {"shared/deep/round", ".."},
                                                                             {"shared/back", "../game"}})
            fs::create_symlink(target, path(link));
        const FolderContents found = scanFolder(path("game"));
        QVERIFY(found.jsonFiles ==
                std::vector({path("game/modes/common/deep/boss.json"), path("game/modes/own.json")}));
        QCOMPARE(found.unopened.size(), 1U);
        QCOMPARE(found.unopened[0].file, path("game/gone").string());
    }
};

JIBARM_TEST(files, FilesTest)
#include "FilesTest.moc"
