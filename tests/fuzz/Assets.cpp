#include "fuzz/Targets.h"
#include "playtest/Playtest.h"
#include "project/Export.h"
#include "project/Project.h"
#include "project/TextEdits.h"

#include <QTemporaryDir>

namespace jibarm::fuzz {

namespace {

/// A floor, and a wall just behind the spawn for the arm to meet.
std::shared_ptr<const Level> yard()
{
    const Vec3 corners[] = {{-150, -900, 0}, {2000, 0, 0}, {-150, 900, 0}, {-150, 0, 900}};
    const Face faces[] = {{0, 1, 2}, {0, 2, 3}};
    LevelMesh mesh{.objects = {{"Yard"}}};
    mesh.addSurface(corners, faces);
    return std::make_shared<const Level>(std::move(mesh), LevelSettings{.spawn = Vec3(0)});
}

void advance(Playtest &playtest, double step)
{
    playtest.advanceTo(playtest.time() + step);
    const View &view = playtest.camera().view();
    promise(isFinite(view.position) && std::isfinite(view.fov + view.nearDistance) &&
                std::isfinite(view.rotation.pitch + view.rotation.yaw + view.rotation.roll),
            "the view is finite");
}

void play(const std::shared_ptr<const CameraSet> &cameras, const Take &take)
{
    static const std::shared_ptr<const Level> level = yard();
    Playtest playtest(cameras, {level}, take);
    playtest.camera().setExplaining(true);
    for (const double step : {0.0, 0.016, 0.1, 0.15})
        advance(playtest, step);

    constexpr size_t most = 6;
    for (size_t i = 0; i < std::min(cameras->modes.size(), most); ++i) {
        playtest.fire({requests::Override{cameras->modes[i].id}});
        if (i < cameras->shakes.size())
            playtest.fire({requests::PlayShake{cameras->shakes[i].id}});
        playtest.addMouse({200, -150});
        advance(playtest, 0.02);
    }
    for (size_t i = 0; i < std::min(cameras->sequences.size(), most); ++i) {
        playtest.fire({requests::PlaySequence{cameras->sequences[i].id}});
        for (size_t shot = 0; shot < 3; ++shot) {
            advance(playtest, 0.1);
            playtest.fire({requests::NextShot()});
        }
    }
    playtest.setCameras(cameras, take);
    advance(playtest, 0.02);
}

void checkMends(const Project &project, const Diagnostics &diagnostics)
{
    for (const Asset &asset : project.assets) {
        std::vector<Mend> mends;
        for (const Diagnostic &diagnostic : diagnostics) {
            if (diagnostic.mend && diagnostic.file == asset.file)
                mends.push_back(*diagnostic.mend);
        }
        Diagnostics syntax;
        promise(mends.empty() || parseJson(withMends(*asset.text, mends).text, asset.file, syntax).json,
                "a mended file parses");
    }
}

void checkExport(const CameraSet &cameras)
{
    const QTemporaryDir folder;
    const std::filesystem::path path = folder.path().toStdString();
    FileError error;
    promise(!exportCameras(cameras, path), "valid assets can be exported");
    const Compiled loaded = loadExport(readTextFile(path / bundleFileName, error).value_or(""), bundleFileName);
    for (const Diagnostic &diagnostic : loaded.diagnostics)
        promise(diagnostic.severity != Severity::Error, "an export loads, but " + toText(diagnostic));
}

} // namespace

void fuzzAssets(std::string_view input)
{
    Project project;
    for (size_t start = 0, end = 0; start < input.size(); start = end + 1) {
        end = std::min(input.find(fileBreak, start), input.size());
        const AssetFile file = readAssets(std::string(input.substr(start, end - start)),
                                          std::to_string(start) + ".json", project.readProblems);
        project.assets.insert(project.assets.end(), file.assets.begin(), file.assets.end());
        project.exported = project.exported || file.exported;
    }
    const Compiled compiled = compileProject(project);
    promise(compiled.cameras || hasErrors(compiled.diagnostics), "assets give cameras or an error");
    for (const Diagnostic &diagnostic : compiled.diagnostics)
        promise(diagnostic.line >= 1 && diagnostic.column >= 1 && !diagnostic.code.empty(), "a problem has a place");
    checkMends(project, compiled.diagnostics);
    if (!compiled.cameras || compiled.cameras->modes.empty())
        return;

    play(compiled.cameras, compiled.takes.empty() ? Take() : compiled.takes.back());
    // It takes longer than all the rest.
    if (input.size() % 4 == 0)
        checkExport(*compiled.cameras);
}

} // namespace jibarm::fuzz
