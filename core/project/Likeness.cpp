#include "project/Likeness.h"

#include "project/Folders.h"

#include <QRegularExpression>

namespace jibarm {

namespace fs = std::filesystem;

Likeness likenessOf(const fs::path &path)
{
    using Owner = Likeness::Owner;
    if (path.filename() == projectFileName)
        return {Owner::Source, AssetKind::Project};

    constexpr size_t beginning = 1 << 20;
    FileError unopened;
    const QString text =
        QString::fromStdString(decodedText(readBytes(path, beginning, unopened).value_or(""))).remove(QChar(0));
    static const QRegularExpression exportMark(R"(\A[^\[]*"(kind"\s*:\s*"bundle".*"kind"\s*:\s*"project"|)"
                                               R"(kind"\s*:\s*"mode".*"exported"\s*:\s*true))",
                                               QRegularExpression::DotMatchesEverythingOption);
    static const QRegularExpression kindField(R"(\bkind\W{1,20}(\w+))", QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression anyField(R"("\s*:)");
    if (text.contains(exportMark))
        return {Owner::Export};
    for (const QRegularExpressionMatch &field : kindField.globalMatch(text)) {
        for (const AssetKindInfo &info : assetKinds()) {
            if (equalIgnoringCase(field.captured(1).toStdString(), info.name))
                return {Owner::Source, info.kind};
        }
    }

    const bool hasOurSchema = text.contains(".jibarm/schema.json");
    const bool isOthers = !hasOurSchema && text.contains(anyField);
    std::error_code problem;
    const fs::path absolute = fs::absolute(path, problem).lexically_normal();
    for (const AssetKindInfo &info : assetKinds()) {
        const std::string folder = std::string(info.name) + "s";
        const bool isThere = absolute.parent_path().filename() == folder || absolute.filename() == folder ||
                             absolute.stem() == info.name;
        // Meshes and their sidecar files share the levels' folder.
        if (isThere && info.kind != AssetKind::Level && info.kind != AssetKind::Project && !isOthers)
            return {Owner::Source, info.kind};
    }
    return {hasOurSchema ? Owner::Source : isOthers ? Owner::Other : Owner::Unknown};
}

} // namespace jibarm
