#pragma once

#include "core/import/bundle/members.h"
#include "core/model/notes.h"

namespace corelane::bundle {

/// The bytes of each symbol archive, by the UUID of its image.
std::map<std::string, std::string> readSymbolArchives(const Members& members, Notes& notes);

} // namespace corelane::bundle
