#pragma once

#include <string_view>

namespace corelane {

enum class ProtobufKind { None, Pprof, Other };

/// Protocol buffers have no signature, so this goes by the fields that the bytes start with.
ProtobufKind protobufKindOf(std::string_view head);

} // namespace corelane
