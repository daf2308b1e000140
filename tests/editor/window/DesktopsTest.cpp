#include "editor/ViewportBench.h"
#include "support/Check.h"
#include "support/Main.h"

#include <QProcess>
#include <QScopeGuard>

#include <unistd.h>
#include <wayland-client.h>

using namespace jibarm;
using namespace jibarm::test;

namespace {

/// A mouse that wlroots compositors accept from a client. Only the requests that come before ours are described.
class VirtualMouse
{
public:
    VirtualMouse() : m_display(wl_display_connect(nullptr))
    {
        static constexpr wl_registry_listener listener{
            [](void *self, wl_registry *registry, uint32_t name, const char *offered, uint32_t) {
                if (qstrcmp(offered, manager.name) != 0)
                    return;
                auto *maker = static_cast<wl_proxy *>(wl_registry_bind(registry, name, &manager, 1));
                static_cast<VirtualMouse *>(self)->m_mouse =
                    wl_proxy_marshal_constructor(maker, 0, &mouse, nullptr, nullptr);
            },
            [](void *, wl_registry *, uint32_t) {}};
        wl_registry_add_listener(wl_display_get_registry(m_display), &listener, this);
        wl_display_roundtrip(m_display);
        wl_display_roundtrip(m_display);
    }
    ~VirtualMouse() { wl_display_disconnect(m_display); }

    void move(int x, int y) const { send(0, wl_fixed_from_int(x), wl_fixed_from_int(y)); }
    void click() const
    {
        constexpr int leftButton = 0x110;
        send(2, leftButton, 1);
        send(2, leftButton, 0);
    }

private:
    void send(uint32_t request, int first, int second) const
    {
        wl_proxy_marshal(m_mouse, request, 0, first, second);
        wl_proxy_marshal(m_mouse, 4);
        wl_display_roundtrip(m_display);
    }

    static inline std::array<const wl_interface *, 5> none{};
    static inline const std::array<wl_message, 5> moves{{{"motion", "uff", none.data()},
                                                         {"motion_absolute", "uuuuu", none.data()},
                                                         {"button", "uuu", none.data()},
                                                         {"axis", "uuf", none.data()},
                                                         {"frame", "", none.data()}}};
    static inline const wl_interface mouse{"zwlr_virtual_pointer_v1", 1, 5, moves.data(), 0, nullptr};
    static inline const wl_message create{"create_virtual_pointer", "?on", none.data()};
    static inline const wl_interface manager{"zwlr_virtual_pointer_manager_v1", 1, 1, &create, 0, nullptr};

    wl_display *m_display;
    wl_proxy *m_mouse = nullptr;
};

} // namespace

/// Playing on other keyboards, and on another window system.
class DesktopsTest : public QObject
{
    Q_OBJECT

    static void countOnWayland()
    {
        const VirtualMouse mouse;
        ViewportBench bench;
        QVERIFY(bench.isReady);
        mouse.move(-5000, -5000);
        mouse.move(200, 200);
        QTest::qWait(100);
        mouse.click();
        QTRY_VERIFY(bench.game().isPlaying());
        QTest::qWait(100);
        const double before = bench.camera().controlRotation().yaw;
        const auto turned = [&] {
            bench.run(0.02);
            return std::round((bench.camera().controlRotation().yaw - before) / 0.07);
        };
        // Farther than the screen is wide.
        for (int step = 0; step < 100; ++step) {
            mouse.move(20, 0);
            QCoreApplication::processEvents();
        }
        QTRY_COMPARE(turned(), 2000.0);
        bench.game().setPlaying(false);
        QTest::qWait(100);
        mouse.move(50, 0);
        QTest::qWait(100);
        QCOMPARE(turned(), 2000.0);
    }

private slots:
    void keysGoByTheirPosition_data()
    {
        QTest::addColumn<QString>("hint");
        QTest::newRow("fr") << "Z Q S D";
        QTest::newRow("ru") << "Ц Ф Ы В";
        QTest::newRow("us") << "W A S D";
    }

    void keysGoByTheirPosition()
    {
        QFETCH(QString, hint);
        const auto restore = qScopeGuard([] { QProcess::execute("setxkbmap", {"us"}); });
        // The first key makes the server take on that keyboard's own layout.
        QCOMPARE(QProcess::execute("xdotool", {"key", "Shift_L"}), 0);
        QCOMPARE(QProcess::execute("setxkbmap", {QTest::currentDataTag()}), 0);
        ViewportBench bench;
        QVERIFY(bench.isReady);
        QTRY_VERIFY(bench.game().hints().contains(hint.replace(' ', QChar::Nbsp)));
        bench.click(&bench.game());
        // X numbers the keys that are W and A on a US keyboard 25 and 38.
        for (const auto &[key, way] : {std::pair("25", Vec3(1, 0, 0)), {"38", Vec3(0, -1, 0)}}) {
            const Vec3 from = bench.feet();
            const auto moved = [&, direction = way] {
                bench.run(0.05);
                return glm::dot(bench.feet() - from, direction);
            };
            QCOMPARE(QProcess::execute("xdotool", {"keydown", key}), 0);
            const bool walks = QTest::qWaitFor([&] { return moved() > 100; });
            QCOMPARE(QProcess::execute("xdotool", {"keyup", key}), 0);
            QVERIFY(walks);
        }
    }

    void theMouseCountsTrueOnWayland()
    {
        if (QGuiApplication::platformName() == "wayland")
            return countOnWayland();
        const Scratch folder;
        std::filesystem::permissions(folder.path(), std::filesystem::perms::all);
        const std::string config = folder.write("config", "xwayland disable\ndefault_border none\n"
                                                          "seat * pointer_constraint enable\n");
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.remove("DISPLAY");
        for (const auto &[name, value] : {std::pair("WLR_BACKENDS", "headless"),
                                          {"WLR_RENDERER", "pixman"},
                                          {"WLR_LIBINPUT_NO_DEVICES", "1"},
                                          {"QT_QPA_PLATFORM", "wayland"}})
            environment.insert(name, value);
        environment.insert("XDG_RUNTIME_DIR", folder.path().c_str());
        QProcess compositor;
        compositor.setProcessEnvironment(environment);
        // It refuses to run as the superuser.
        QStringList command{"sway", "--config", config.c_str()};
        if (geteuid() == 0)
            command = QStringList{"setpriv", "--reuid=nobody", "--regid=nogroup", "--clear-groups"} + command;
        compositor.start(command.first(), command.mid(1));
        const auto stop = qScopeGuard([&] {
            compositor.kill();
            compositor.waitForFinished();
        });
        QTRY_VERIFY2_WITH_TIMEOUT(exists(folder.path("wayland-1")), compositor.readAllStandardError(), 30'000);

        environment.insert("WAYLAND_DISPLAY", "wayland-1");
        QProcess client;
        client.setProcessEnvironment(environment);
        client.start(QCoreApplication::applicationFilePath(), {"desktops", QTest::currentTestFunction()});
        QVERIFY(client.waitForFinished(120'000));
        QVERIFY2(client.exitStatus() == QProcess::NormalExit && client.exitCode() == 0,
                 client.readAllStandardOutput() + client.readAllStandardError());
    }
};

JIBARM_TEST(desktops, DesktopsTest)
#include "DesktopsTest.moc"
