#pragma once

// LLVM's headers for reading DWARF.

#include <llvm/Config/llvm-config.h>

// Clang cannot compile LLVM 14's JSON.h as C++20. It comes in only by way of the ELF reader, which
// the DWARF headers include but do not need.
#if LLVM_VERSION_MAJOR < 15
#define LLVM_OBJECT_ELFOBJECTFILE_H
#endif

#include <llvm/DebugInfo/DWARF/DWARFCompileUnit.h>
#include <llvm/DebugInfo/DWARF/DWARFContext.h>
#include <llvm/DebugInfo/DWARF/DWARFDebugAbbrev.h>
#include <llvm/DebugInfo/DWARF/DWARFDebugAranges.h>
