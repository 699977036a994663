#pragma once

#include "core/import/text/text_input.h"

#include <functional>

namespace corelane::text {

/// Calls `visit` with the text of each JSON document, whether it fills a line or many, until that
/// returns false. The last may not be whole. Throws InputError for one that would not fit in about
/// a gigabyte. simdjson's own stream of documents needs the whole file in memory, and loses the
/// good documents that share a batch with a damaged one.
void forEachJsonDocument(TextInput& input, std::size_t maxDepth,
                         const std::function<bool(std::string_view, bool isWhole)>& visit);

} // namespace corelane::text
