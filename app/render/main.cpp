#include "analysis/checks/AcceptedTrace.h"
#include "app/render/RenderJob.h"
#include "editor/pictures/ContactSheet.h"
#include "editor/viewport/PreviewScene.h"
#include "runtime/support/Text.h"
#include "world/import/Platform.h"

#include <QBuffer>
#include <QGuiApplication>

#include <iostream>

namespace {

using namespace jibarm;
using namespace jibarm::cli;
namespace fs = std::filesystem;

constexpr double usualFps = 30;
constexpr int usualCount = 20;
constexpr int largestSide = 8192;
constexpr double mostFrames = 99'999;

ExitStatus refuseBecause(const std::string &reason)
{
    std::cerr << "jibarm: " << reason << '\n';
    return BadCall;
}

/// Qt aborts when it finds no display, with advice about plugins that misleads.
void reportNoDisplay(QtMsgType type, const QMessageLogContext &, const QString &)
{
    if (type == QtFatalMsg)
        std::_Exit(refuseBecause("render draws with OpenGL, which needs a display, and none could be opened.\n"
                                 "On a server, install xvfb and run: xvfb-run -a jibarm render ..."));
}

std::optional<std::string> problemWithTimes(const RenderJob &job, double duration)
{
    const double latest = job.times.empty() ? job.from : *std::max_element(job.times.begin(), job.times.end());
    if (!hasElapsed(duration, latest))
        return numberText(latest) + " s is after the take's end, at " + numberText(duration) + " s";
    if (job.to && *job.to < job.from)
        return "--to is before --from";
    if (job.times.empty() && !job.isSheet &&
        (std::min(job.to.value_or(duration), duration) - job.from) * job.fps.value_or(usualFps) > mostFrames)
        return "that would be over " + numberText(mostFrames) + " files; lower --fps, or give --from and --to";
    return std::nullopt;
}

std::vector<double> timesOf(const RenderJob &job, double duration)
{
    std::vector<double> times = job.times;
    const double to = std::min(job.to.value_or(duration), duration);
    if (!times.empty()) {
        std::sort(times.begin(), times.end());
    } else if (job.isSheet) {
        for (int i = 0; i < job.count.value_or(usualCount); ++i)
            times.push_back(lerp(job.from, to, double(i) / job.count.value_or(usualCount)));
    } else {
        for (int i = 0; hasElapsed(to, job.from + i / job.fps.value_or(usualFps)); ++i)
            times.push_back(job.from + i / job.fps.value_or(usualFps));
    }
    return times;
}

std::optional<FileError> savePng(const QImage &image, const fs::path &file)
{
    QBuffer png;
    if (!image.save(&png, "PNG"))
        return FileError{file.generic_string(), "cannot encode the picture"};
    return writeFiles({{file, png.data().toStdString()}});
}

/// Plays a take onward, and draws it as the editor's game view does.
class Film
{
public:
    Film(Playtest playtest, QSize size) : m_playtest(std::move(playtest)), m_size(size) { m_figure.follow(m_playtest); }

    const Playtest &playtest() const { return m_playtest; }
    std::string failure() const { return m_scene.failure().toStdString(); }

    /// It passes through the frames that `jibarm test` checks, however few are drawn. Null when failure() says why.
    QImage pictureAt(double time)
    {
        while (!hasElapsed(m_playtest.time(), time)) {
            const double nextFrame = (std::floor(m_playtest.time() * checkedFps + 1e-6) + 1) / checkedFps;
            m_playtest.advanceTo(std::min(time, nextFrame));
            m_figure.follow(m_playtest);
        }
        const Camera &camera = m_playtest.camera();
        return gradedBy(camera.director(), m_scene.render(m_playtest, camera.view(), &m_figure.pose(), m_size,
                                                          Renderer::Quality::Smooth, gameOpacities(m_playtest)));
    }

private:
    Playtest m_playtest;
    QSize m_size;
    PreviewScene m_scene;
    PoseFollower m_figure;
};

fs::path frameFile(const RenderJob &job, const Take &take, size_t frame)
{
    return fs::path(job.output) / (take.id + QString::asprintf("-%05zu.png", frame).toStdString());
}

ExitStatus draw(const RenderJob &job, const Playtest &start)
{
    const Take &take = start.take();
    const std::vector<double> times = timesOf(job, take.duration);
    const bool isGrid = job.isSheet && times.size() > 1;
    const int width = job.width > 0 ? job.width : isGrid ? 400 : 1280;
    const QSize size(width, std::max(1, qRound(width / start.camera().screenAspect())));
    if (size.height() > largestSide)
        return refuseBecause("a picture may be " + std::to_string(largestSide) + " pixels high; lower --width");

    std::optional<ContactSheet> sheet;
    if (isGrid) {
        const int columns = job.columns > 0 ? job.columns : std::max(2, int(std::sqrt(times.size())));
        const std::string title = "Take " + inQuotes(take.id) + " of " + job.project;
        if (sheet.emplace(QString::fromStdString(title), int(times.size()), columns, size).image().isNull())
            return refuseBecause("the sheet would be too large; lower --count or --width");
    }
    Film film(start, size);
    for (size_t i = 0; i < times.size(); ++i) {
        const QImage picture = film.pictureAt(times[i]);
        if (picture.isNull())
            return refuseBecause("cannot render. " + film.failure() +
                                 "\nOn a server, install xvfb and run: xvfb-run -a jibarm render ...");
        if (sheet)
            sheet->add(picture, film.playtest());
        else if (const auto error = savePng(picture, job.isSheet ? fs::path(job.output) : frameFile(job, take, i)))
            return refuse(*error);
        if (!job.isSheet && (i + 1) % 100 == 0)
            std::cerr << i + 1 << " of " << times.size() << " frames\n";
    }
    if (const std::optional<FileError> error = sheet ? savePng(sheet->image(), job.output) : std::nullopt)
        return refuse(*error);

    if (film.playtest().falls() > 0)
        std::cerr << "jibarm: " << fallAdvice(film.playtest().falls()) << '\n';
    if (std::error_code problem; !job.isSheet && fs::exists(frameFile(job, take, times.size()), problem))
        std::cerr << "jibarm: " << frameFile(job, take, times.size()).generic_string()
                  << " and any after it are left from a longer run\n";
    std::cerr << "Drew " << counted(times.size(), "picture") << " in " << job.output << ".\n";
    return Success;
}

ExitStatus run(int argc, char **argv)
{
    if (argc != 2 || std::string_view(argv[1]) != "--job")
        return refuseBecause("this program draws for \"jibarm render\"; run that instead");
    makeStreamsBinary();
    const RenderJob job = unpackJob(std::cin);
    ExitStatus status = Success;
    const std::optional<Playtest> start = startTake(job, status);
    if (!start)
        return status;
    if (const std::optional<std::string> problem = problemWithTimes(job, start->take().duration))
        return refuseBecause(*problem);

    const QtMessageHandler usual = qInstallMessageHandler(reportNoDisplay);
    const QGuiApplication application(argc, argv);
    qInstallMessageHandler(usual);
    return draw(job, *start);
}

} // namespace

int main(int argc, char **argv)
{
    try {
        return run(argc, argv);
    } catch (const std::exception &error) {
        return refuseBecause(error.what());
    }
}
