#pragma once

#include "runtime/assets/Compile.h"
#include "runtime/requests/Apply.h"

#include <nlohmann/json.hpp>

namespace jibarm::test {

/// The asset with these fields, given as JSON text without its braces.
std::string assetText(const std::string &kind, const std::string &id, const std::string &fields = {});
std::string mode(const std::string &id, const std::string &fields = {});
std::string project(const std::string &fields = {});

/// The texts are the files 0.json, 1.json and so on.
Compiled compileTexts(const std::vector<std::string> &texts);
/// Ends the test program if there is an error, so that a slip in a fixture is not taken for a result.
std::shared_ptr<const CameraSet> camerasOf(const std::vector<std::string> &texts);
/// A take with these fields, compiled for these cameras.
Take takeOf(const CameraSet &cameras, const std::string &fields);

/// Sets a parameter of any type by its number.
void setParameter(Camera &camera, std::string_view name, double number);

/// The texts of a shipped template's assets, with a JSON merge patch applied to the project.
std::vector<std::string> templateTexts(const std::string &name, const Json &projectPatch = Json::object());

} // namespace jibarm::test
