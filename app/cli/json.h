#pragma once

#include "core/base/time.h"
#include "core/model/trace.h"

#include <nlohmann/json.hpp>

#include <iostream>
#include <optional>

namespace corelane::cli {

using Json = nlohmann::ordered_json;

inline constexpr int kJsonFormatVersion = 1;

/// The keys that every command's output starts with, and then these.
inline Json jsonAbout(const Trace& trace, const Json& more) {
    Json json{{"format_version", kJsonFormatVersion},
              {"simulated", trace.simulated},
              {"runs", trace.runs},
              {"run", trace.run}};
    json.update(more);
    return json;
}

/// What was not recorded is null, never 0 or "".
inline Json orNull(const std::optional<Nanos>& time) {
    return time ? Json(time->count()) : Json();
}

inline Json orNull(std::string_view text) {
    return text.empty() ? Json() : Json(std::string(text));
}

inline void print(const Json& json) {
    std::cout << json.dump(2, ' ', false, Json::error_handler_t::replace) << '\n';
}

} // namespace corelane::cli
