#pragma once

#include <string_view>

namespace corelane {

/// How a fact was learnt.
enum class Certainty { Unknown, Inferred, Recorded };

constexpr std::string_view nameOf(Certainty certainty) {
    switch (certainty) {
    case Certainty::Recorded:
        return "recorded";
    case Certainty::Inferred:
        return "inferred";
    case Certainty::Unknown:
        break;
    }
    return "unknown";
}

} // namespace corelane
