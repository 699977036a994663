#pragma once

#include "core/base/bytes.h"

namespace llvm {
class DWARFContext;
} // namespace llvm

/// LLVM reads a value by jumping through a table that it does not check, so a form that it does not
/// know sends it anywhere. These find such forms first.
namespace corelane::symbols {

/// Whether no compilation unit declares an attribute in such a form.
bool unitsHaveSafeForms(llvm::DWARFContext& context);

/// The same for the header of the line table at this offset of debug_line. From DWARF 5 on, it
/// declares the forms of its folders and files.
bool lineTableHasSafeForms(Bytes section, std::uint64_t offset);

} // namespace corelane::symbols
