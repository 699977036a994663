#pragma once

#include "core/import/text/text_input.h"

#include <functional>

namespace corelane::text {

/// Calls `visit` with the text of each JSON document, whether it fills a line or many, until that
/// returns false. The last may be cut off. Throws InputError for one whose tree would not fit in
/// about a gigabyte.
void forEachJsonDocument(TextInput& input, const std::function<bool(std::string_view)>& visit);

} // namespace corelane::text
