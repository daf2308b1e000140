#include "editor/sequence/SequencePanel.h"

#include "editor/document/AssetEdits.h"
#include "editor/document/ShotPresets.h"
#include "editor/inspector/FormSource.h"
#include "editor/sequence/RoleLayer.h"
#include "editor/sequence/ShotFromView.h"
#include "editor/sequence/ShotTrack.h"
#include "editor/theme/Theme.h"
#include "editor/viewport/Viewport.h"
#include "editor/widgets/Prompts.h"
#include "editor/widgets/UserText.h"
#include "project/FieldPath.h"

#include <QStackedLayout>
#include <QToolBar>

namespace jibarm {

SequencePanel::SequencePanel(Document &document, Preview &preview, Viewport &viewport)
    : m_sequence(document, preview), m_viewport(viewport), m_toolBar(new QToolBar), m_pages(new QStackedLayout),
      m_track(new ShotTrack(m_sequence, viewport.gamePane())), m_emptyText(new QLabel)
{
    m_emptyText->setObjectName("sequence.empty");
    m_emptyText->setAlignment(Qt::AlignCenter);
    m_emptyText->setWordWrap(true);
    m_emptyText->setMargin(12);
    m_emptyText->setTextFormat(Qt::RichText);
    m_emptyText->setProperty("note", true);
    m_emptyText->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    m_pages->addWidget(m_emptyText);
    m_pages->addWidget(m_track);
    auto *column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(m_toolBar);
    column->addLayout(m_pages, 1);
    setFocusProxy(m_track);

    m_toolBar->setIconSize({16, 16});
    addTransport();
    addCutting();
    viewport.freePane().addLayer(new RoleLayer(m_sequence));

    connect(m_emptyText, &QLabel::linkActivated, this, [this, &document](const QString &link) {
        const std::string id = QByteArray::fromHex(link.toLatin1()).toStdString();
        const AssetId asset =
            link == "-" ? addStarterAsset(document, AssetKind::Sequence) : document.find(AssetKind::Sequence, id);
        document.select({asset});
        m_sequence.open(asset);
    });
    connect(m_track, &ShotTrack::cueWanted, this, &SequencePanel::addCue);
    connect(&m_sequence, &OpenSequence::changed, this, &SequencePanel::refresh);
    connect(&document, &Document::changed, this, &SequencePanel::refresh);
    refresh();
}

SequencePanel::~SequencePanel()
{
    // It refers to a member, which goes before any child would.
    m_sequence.disconnect(this);
    delete m_track;
}

QAction *SequencePanel::addCommand(const QString &name, const QString &text, const char *iconName,
                                   const QList<QKeySequence> &keys, const QString &help,
                                   const std::function<void()> &run)
{
    QAction *action = jibarm::addCommand(this, {"sequence." + name, text, iconName, keys, help}, run);
    action->setShortcutContext(Qt::WidgetWithChildrenShortcut);
    if (*iconName)
        m_toolBar->addAction(action);
    return action;
}

void SequencePanel::addTransport()
{
    PreviewClock *clock = &m_sequence.preview().clock();
    const auto goToCut = [this](int direction) {
        // The playhead rests on frames, which a cut may lie between.
        constexpr double frame = 1.0 / 60;
        const std::vector<double> &times = m_sequence.times();
        const size_t shot = shotAt(times, m_sequence.time() + (direction < 0 ? -2 * frame : 0));
        m_sequence.goTo(std::ceil(times[direction < 0 ? shot : shot + 1] / frame - 1e-6) * frame);
    };
    addCommand("previousCut", tr("Previous Cut"), "stepBack", {Qt::Key_Up}, tr("Go to the cut before this frame"),
               [goToCut] { goToCut(-1); });
    QAction *play = addCommand("play", tr("Play or Pause the Sequence"), "pause", {Qt::Key_Space},
                               tr("Play or pause the sequence"), [clock] { clock->setPaused(!clock->isPaused()); });
    connect(clock, &PreviewClock::pausedChanged, play,
            [play](bool paused) { play->setIcon(icon(paused ? "play" : "pause")); });
    addCommand("nextCut", tr("Next Cut"), "step", {Qt::Key_Down}, tr("Go to the cut after this frame"),
               [goToCut] { goToCut(1); });
    addCommand("back", tr("One Frame Back"), "", {Qt::Key_Left}, {},
               [this] { m_sequence.goTo(m_sequence.time() - 1.0 / 60); });
    addCommand("on", tr("One Frame On"), "", {Qt::Key_Right}, {},
               [this] { m_sequence.goTo(m_sequence.time() + 1.0 / 60); });
    addCommand("frame", tr("Show All Shots"), "frame", {Qt::Key_F}, tr("Fit the whole sequence on the track"),
               [this] { m_track->showAll(); });
    m_toolBar->addSeparator();
}

void SequencePanel::addCutting()
{
    const auto withText = [this](QAction *action, const QString &text) {
        action->setIconText(text);
        auto *button = static_cast<QToolButton *>(m_toolBar->widgetForAction(action));
        button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        button->setObjectName(action->objectName() + ":button");
        return button;
    };
    auto *menu = new QMenu(this);
    connect(menu, &QMenu::aboutToShow, this, [this, menu] { fillShotMenu(menu); });
    QToolButton *add = withText(addCommand("addShot", tr("Add a Shot…"), "add", {}, tr("Add a shot after this one"),
                                           [menu] { menu->popup(QCursor::pos()); }),
                                tr("Shot"));
    add->setMenu(menu);
    add->setPopupMode(QToolButton::InstantPopup);
    withText(addCommand("fromView", tr("Shot from This View"), "camera", {},
                        tr("Add a shot that shows the roles as the free view does"), [this] { addShotFromView(); }),
             tr("Shot from This View"));
    withText(addCommand("addCue", tr("Add a Cue"), "add", {Qt::Key_M},
                        tr("An event, a shake or a fade at the playhead"), [this] { addCue(m_sequence.time()); }),
             tr("Cue"));
    withText(addCommand("split", tr("Split the Shot"), "split", {Qt::Key_S}, tr("Cut the shot in two at the playhead"),
                        [this] { split(); }),
             tr("Split"));
    addCommand("duplicate", tr("Duplicate the Shot"), "duplicate", {Qt::CTRL | Qt::Key_D}, tr("Repeat this shot"),
               [this] {
                   const size_t shot = m_sequence.currentShot();
                   const Json &json = *m_sequence.document().asset(m_sequence.asset())->json;
                   const Json copy = json["shots"][shot];
                   m_sequence.cut(tr("Duplicate a Shot"), [&](ShotEdits &edits) { edits.insert(shot + 1, copy); });
               });
    addCommand("delete", tr("Delete the Shot or Cue"), "delete", {Qt::Key_Delete},
               tr("Take the selected shot or cue out of the sequence"), [this] { removeSelected(); });
    m_toolBar->addSeparator();
    withText(addCommand("otherSide", tr("Try the Other Side"), "compare", {},
                        tr("See the sequence from across its line, as a game may"), [this] { swapSide(); }),
             tr("Other Side"));
}

void SequencePanel::fillShotMenu(QMenu *menu)
{
    menu->clear();
    qDeleteAll(menu->findChildren<QMenu *>(Qt::FindDirectChildrenOnly));
    if (!m_sequence.isOpen())
        return;
    Document &document = m_sequence.document();
    std::vector<std::string> roles;
    for (const Entry<RoleSettings> &role : m_sequence.settings().roles)
        roles.push_back(role.key.name);
    for (const ShotPreset &preset : shotPresets()) {
        menu->addAction(preset.title, this,
                        [this, &document, &preset, roles] {
                            addShot([&](Edit &edit) { return addPresetMode(document, edit, preset, roles); });
                        })
            ->setEnabled(roles.size() >= preset.roles);
    }
    menu->addSeparator();
    QMenu *existing = menu->addMenu(tr("Of a Mode"));
    for (const Mode &mode : document.lastGood().cameras->modes) {
        const auto isCast = [&](const Ref *role) {
            return !role || !role->isSet() || std::ranges::count(roles, role->name) > 0;
        };
        if (std::ranges::all_of(mode.roles(), isCast))
            existing->addAction(withoutMnemonic(QString::fromStdString(mode.id)), this,
                                [this, id = mode.id] { addShot([&](Edit &) { return id; }); });
    }
}

void SequencePanel::addShot(const std::function<std::string(Edit &)> &makeMode)
{
    if (!m_sequence.isOpen())
        return;
    const size_t shot = m_sequence.currentShot() + 1;
    m_sequence.document().edit(tr("Add a Shot"), [&](Edit &edit) {
        const Json fields{{"mode", makeMode(edit)}, {"duration", 2}};
        edit.change(m_sequence.asset(), [&](Json &json) { ShotEdits(json).insert(shot, fields); });
    });
    if (!m_sequence.isOpen())
        return;
    m_sequence.document().select(m_sequence.shotField(shot));
    m_sequence.goTo(m_sequence.middleOf(shot));
}

void SequencePanel::addShotFromView()
{
    FreePane &pane = m_viewport.freePane();
    const std::optional<Playtest> scene = m_sequence.playtestAt(m_sequence.middleOf(m_sequence.currentShot()));
    if (!pane.isVisible()) {
        pane.frame(m_sequence.preview().playtest()->subject().position, 200);
        return emit reported(tr("Move the free view to where the shot should be, and ask again."));
    }
    if (!scene)
        return;
    const View view = pane.view();
    const bool mayCross = m_sequence.settings().side == LineSide::Auto;
    const std::optional<ViewedShot> shot =
        shotFromView({view.position, view.rotation, view.fov}, scene->camera().screenAspect(),
                     castOf(m_sequence.settings(), *scene), scene->camera().rig().roles().side(), mayCross);
    if (!shot)
        return emit reported(tr("A shot is about a role, so have one's head in the free view."));

    // Or the new shot would show as its own mirror image.
    if (shot->isAcrossLine && mayCross) {
        swapSide();
        emit reported(tr("The view is across the line, so the whole sequence now shows from this side."));
    }
    addShot([&](Edit &edit) {
        return addStagedMode(m_sequence.document(), edit, "shot", shot->stage,
                             {{"fov", numberJson(std::round(view.fov * 10) / 10)}});
    });
}

void SequencePanel::addCue(double time)
{
    std::string pointer;
    m_sequence.cut(tr("Add a Cue"), [&](ShotEdits &edits) { pointer = edits.addCue(time, {{"name", "cue"}}); });
    m_sequence.document().select({m_sequence.asset(), pointer});
}

void SequencePanel::split()
{
    const size_t shot = shotAt(m_sequence.times(), m_sequence.time());
    const double at = m_sequence.time() - m_sequence.times()[shot];
    bool isSplit = false;
    m_sequence.cut(tr("Split a Shot"), [&](ShotEdits &edits) { isSplit = edits.split(shot, at); });
    if (isSplit)
        m_sequence.document().select(m_sequence.shotField(shot + 1));
    else
        emit reported(tr("To split a shot, put the playhead inside it."));
}

void SequencePanel::removeSelected()
{
    Document &document = m_sequence.document();
    const FieldRef shot = m_sequence.shotField(m_sequence.currentShot());
    const FieldRef selection = document.selection();
    const bool isCue = selection.asset == shot.asset && parentPointer(selection.pointer) == (shot / "cues").pointer;
    if (!isCue && m_sequence.settings().shots.size() == 1)
        return emit reported(tr("A sequence needs a shot. Add another before you delete this one."));
    document.select({shot.asset});
    document.edit(isCue ? tr("Delete a Cue") : tr("Delete a Shot"),
                  [&](Edit &edit) { edit.reset(isCue ? selection : shot); });
}

void SequencePanel::swapSide()
{
    const std::optional<Playtest> scene = m_sequence.playtestAt(m_sequence.middleOf(0));
    const std::vector<Roles::Actor> cast = scene ? castOf(m_sequence.settings(), *scene) : std::vector<Roles::Actor>();
    if (!scene || cast.empty())
        return emit reported(tr("A sequence with no roles has no line to cross."));
    const Actors actors{cast[0].body, cast.size() > 1 ? std::optional(cast[1].body) : std::nullopt};
    Rehearsal rehearsal = *m_sequence.preview().rehearsal();
    const bool isLeft = glm::dot(scene->camera().rig().roles().side(), actors.line().right) < 0;
    rehearsal.side = isLeft ? LineSide::Right : LineSide::Left;
    m_sequence.preview().setRehearsal(rehearsal);
}

void SequencePanel::refresh()
{
    for (QAction *action : actions())
        action->setEnabled(m_sequence.isOpen());
    m_pages->setCurrentIndex(m_sequence.isOpen());
    if (m_sequence.isOpen())
        return;
    constexpr size_t mostLinks = 8;
    const std::vector<std::string> &ids = m_sequence.document().compiled().symbols.names(NameKind::Sequence);
    QStringList links;
    for (size_t i = 0; i < std::min(ids.size(), mostLinks); ++i)
        links << QString("<a href='%1'>%2</a>")
                     .arg(QByteArray::fromStdString(ids[i]).toHex(), QString::fromStdString(ids[i]).toHtmlEscaped());
    m_emptyText->setText(tr("A sequence cuts between shots of actors, as in a conversation or a finisher.") + "<br>" +
                         (links.isEmpty() ? tr("<a href='-'>Make one</a>.")
                                          : tr("Open %1, or <a href='-'>make another</a>.").arg(links.join(", "))));
}

} // namespace jibarm
