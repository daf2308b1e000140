#include "editor/link/LinkBar.h"

#include "editor/theme/Theme.h"
#include "editor/widgets/Prompts.h"
#include "editor/widgets/UserText.h"

#include <QInputDialog>
#include <QNetworkInterface>
#include <QSettings>

namespace jibarm {

namespace {

constexpr auto portKey = "link/port";

QStringList ownAddresses()
{
    QStringList addresses;
    for (const QHostAddress &address : QNetworkInterface::allAddresses()) {
        if (!address.isLoopback() && address.protocol() == QAbstractSocket::IPv4Protocol)
            addresses << address.toString();
    }
    return addresses;
}

} // namespace

LinkBar::LinkBar(Document &document, Preview &preview, QSettings &settings)
    : m_preview(preview), m_settings(settings), m_server(document, nullptr),
      m_port(quint16(settings.value(portKey, link::defaultPort).toUInt())),
      m_switch(addCommand(this, {"link.switch",
                                 tr("Link"),
                                 "link",
                                 {Qt::CTRL | Qt::Key_L},
                                 tr("Tune a running game, and watch its camera")})),
      m_others(addCommand(this, {"link.others",
                                 tr("Allow Other Machines"),
                                 {},
                                 {},
                                 tr("Listen on the network, for a dev kit or a phone that gives the pairing code")})),
      m_keep(addCommand(
          this, {"link.keep", tr("Keep as a Take"), "take", {}, tr("Add the game's last minute to the project")},
          [this] { emit reported(m_preview.keepWatched()); })),
      m_games(new QComboBox), m_status(new QLabel), m_keepButton(new QToolButton)
{
    auto *menu = new QMenu(this);
    menu->setToolTipsVisible(true);
    menu->addAction(m_others);
    menu->addAction(addCommand(this, {"link.port", tr("Link Port…"), {}, {}, tr("For two editors on one machine")},
                               [this] { choosePort(); }));
    auto *button = new QToolButton;
    button->setObjectName("link.switch:button");
    button->setDefaultAction(m_switch);
    button->setMenu(menu);
    button->setPopupMode(QToolButton::MenuButtonPopup);
    m_keepButton->setObjectName("link.keep:button");
    m_keepButton->setDefaultAction(m_keep);
    for (QToolButton *each : {button, m_keepButton}) {
        each->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        each->setAutoRaise(true);
    }
    m_games->setObjectName("link.games");
    m_games->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_games->setMinimumContentsLength(16);
    m_games->setFocusPolicy(Qt::TabFocus);
    m_status->setObjectName("link.status");
    m_status->setTextFormat(Qt::PlainText);
    m_status->setTextInteractionFlags(Qt::TextSelectableByMouse);
    auto *row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(6);
    for (QWidget *each : std::initializer_list<QWidget *>{button, m_games, m_keepButton, m_status})
        row->addWidget(each);

    m_switch->setCheckable(true);
    m_others->setCheckable(true);
    connect(m_switch, &QAction::triggered, this, &LinkBar::follow);
    connect(m_others, &QAction::triggered, this, [this](bool allows) { follow(allows || m_server.isOn()); });
    connect(m_games, &QComboBox::activated, this,
            [this](int row) { m_preview.watch(m_server.games().at(size_t(row))); });
    connect(&m_server, &LinkServer::changed, this, &LinkBar::refresh);
    connect(&m_server, &LinkServer::joined, this, &LinkBar::welcome);
    connect(&m_server, &LinkServer::reported, this, &LinkBar::reported);
    connect(&preview, &Preview::setupChanged, this, &LinkBar::refresh);
    refresh();
}

LinkBar::~LinkBar()
{
    // The server ends its games as it goes, and the preview hears of that.
    m_preview.disconnect(this);
    if (const std::shared_ptr<LiveGame> game = m_preview.watched())
        game->blockSignals(true);
}

QString LinkBar::switchOn(quint16 port)
{
    return m_server.start(m_port = port, LinkServer::Reach::ThisMachine);
}

void LinkBar::follow(bool isOn)
{
    const auto reach = m_others->isChecked() ? LinkServer::Reach::PairedMachines : LinkServer::Reach::ThisMachine;
    if (m_preview.watched())
        m_preview.playTake({});
    if (!isOn)
        return m_server.stop();
    if (const QString problem = m_server.start(m_port, reach); !problem.isEmpty())
        tellFailure(this, tr("Link is off."), problem + ' ' + tr("Close the other editor, or choose another port."));
}

void LinkBar::choosePort()
{
    bool isChosen = false;
    const int port = QInputDialog::getInt(this, tr("Link Port"), tr("The port that games connect to:"), m_port, 1024,
                                          65535, 1, &isChosen);
    if (!isChosen)
        return;
    m_settings.setValue(portKey, m_port = quint16(port));
    follow(m_server.isOn());
}

void LinkBar::welcome(const std::shared_ptr<LiveGame> &game)
{
    // Not in the middle of other work, such as a look at why the last run went wrong.
    const std::shared_ptr<LiveGame> watched = m_preview.watched();
    const bool isIdle = watched ? !watched->isConnected() && !m_preview.clock().isPaused()
                                : m_preview.takeId().empty() && !m_preview.isRecording();
    if (isIdle && std::ranges::count_if(m_server.games(), &LiveGame::isConnected) == 1)
        m_preview.watch(game);
    emit reported(tr("%1 is linked, and plays this project's cameras.").arg(game->name()));
}

void LinkBar::refresh()
{
    const std::vector<std::shared_ptr<LiveGame>> &games = m_server.games();
    const std::shared_ptr<LiveGame> watched = m_preview.watched();
    QStringList names;
    for (const std::shared_ptr<LiveGame> &game : games)
        names << (game->isConnected() ? game->name() : tr("%1 (gone)").arg(game->name()));
    if (m_games->property("names") != names) {
        m_games->setProperty("names", names);
        m_games->clear();
        m_games->addItems(names);
    }
    const auto row = std::ranges::find(games, watched);
    m_games->setCurrentIndex(row == games.end() ? -1 : int(row - games.begin()));
    m_games->setPlaceholderText(tr("%1 linked; watch…").arg(std::ranges::count_if(games, &LiveGame::isConnected)));
    m_games->setVisible(!games.empty());
    m_keep->setEnabled(watched != nullptr);
    m_keepButton->setVisible(watched != nullptr);
    m_switch->setChecked(m_server.isOn());
    m_switch->setIcon(icon("link", m_server.isOn() ? colors::accent : QColor()));
    m_switch->setIconText(m_server.isOn() ? tr("Link is on") : tr("Link"));

    const QString &code = m_server.pairingCode();
    m_status->setText(!code.isEmpty()                    ? tr("Code %1-%2").arg(code.left(4), code.mid(4))
                      : m_server.isOn() && games.empty() ? tr("Waiting for a game on port %1").arg(m_server.port())
                                                         : QString());
    m_status->setToolTip(code.isEmpty()
                             ? QString()
                             : shownAsTyped(tr("Give the game this code, port %1, and this machine's address: %2")
                                                .arg(m_server.port())
                                                .arg(ownAddresses().join(", "))));
}

} // namespace jibarm
