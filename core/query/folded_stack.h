#pragma once

#include "core/model/catalog/catalog.h"

namespace corelane {

/// Adds a callee to "root;…;leaf". A semicolon in its name becomes a comma.
void appendFrame(std::string& stack, std::string_view name);

/// "root;…;leaf". Empty for no stack.
std::string foldStack(const Catalog& catalog, StackId stack);

} // namespace corelane
