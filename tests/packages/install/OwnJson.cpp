// A game whose nlohmann/json has the same symbols as Jibarm's, but behaves otherwise: it throws, and counts its checks.
int checks = 0;
#define JSON_ASSERT(condition) static_cast<void>(++checks)
#include <nlohmann/json.hpp>

#include <jibarm/jibarm.h>

#include <iostream>

using Json = nlohmann::ordered_json;

int main()
try {
    const std::string mode = Json::parse(R"({"kind": "mode", "version": 1, "id": "m"})").dump();
    const int own = checks;
    jibarm_bundle *bundle = nullptr;
    if (jibarm_bundle_load(mode.data(), uint32_t(mode.size()), nullptr, &bundle) || jibarm_bundle_destroy(bundle))
        std::cout << jibarm_last_error() << '\n';
    std::cout << (own > 0 && checks == own ? "apart" : "mixed");
    std::cout << Json::parse("{");
} catch (const std::exception &) {
    std::cout << ", and it throws\n";
}
