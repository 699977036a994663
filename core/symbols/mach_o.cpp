#include "core/symbols/mach_o.h"

#include "core/symbols/llvm_guard.h"

#include <llvm/BinaryFormat/Magic.h>
#include <llvm/Object/MachO.h>
#include <llvm/Object/MachOUniversal.h>

namespace corelane::symbols {
namespace {

using llvm::object::MachOObjectFile;

constexpr std::size_t kNameSize = 16;

llvm::MemoryBufferRef bufferOf(Bytes bytes) {
    return {llvm::StringRef(bytes.view().data(), bytes.size()), ""};
}

template <class T>
T valueOf(llvm::Expected<T> result) {
    if (!result) {
        throw DamagedData(llvm::toString(result.takeError()));
    }
    return std::move(*result);
}

/// A name fills its field or ends in a zero.
std::string nameIn(const char* field) {
    return std::string(Bytes({field, kNameSize}).text());
}

bool isThin(Bytes bytes) {
    return bytes.size() >= sizeof(std::uint32_t) &&
           (bytes.u32(0) == llvm::MachO::MH_MAGIC_64 || bytes.u32(0) == llvm::MachO::MH_MAGIC);
}

/// Java's class files have the same magic number, and LLVM tells the two apart.
bool isFat(Bytes bytes) {
    return llvm::identify_magic(bufferOf(bytes).getBuffer()) ==
           llvm::file_magic::macho_universal_binary;
}

class MachOReader {
public:
    explicit MachOReader(Bytes slice)
        : slice_(slice),
          file_(valueOf(llvm::object::ObjectFile::createMachOObjectFile(bufferOf(slice)))) {
        image_.isDsym = file_->getHeader().filetype == llvm::MachO::MH_DSYM;
        image_.addressSize = file_->getBytesInAddress();
        for (const MachOObjectFile::LoadCommandInfo& command : file_->load_commands()) {
            read(command);
        }
    }

    MachOHeader header() const {
        return {image_.layout, file_->getArchTriple().getArchName().str(),
                image_.debugSections.contains("debug_info")};
    }

    ImageContents contents() && {
        const llvm::MachO::symtab_command table = file_->getSymtabLoadCommand();
        addSymbols(image_,
                   slice_.array(table.symoff, table.nsyms, symbolEntrySize(image_.addressSize)),
                   slice_.slice(table.stroff, table.strsize));
        image_.functionStarts =
            decodeFunctionStarts(functionStarts_, image_.layout.headerAddress());
        return std::move(image_);
    }

private:
    void read(const MachOObjectFile::LoadCommandInfo& command) {
        if (command.C.cmd == llvm::MachO::LC_UUID) {
            std::ranges::copy(file_->getUuidCommand(command).uuid,
                              image_.layout.uuid.bytes.begin());
        } else if (command.C.cmd == llvm::MachO::LC_FUNCTION_STARTS) {
            const auto data = file_->getLinkeditDataLoadCommand(command);
            functionStarts_ = slice_.slice(data.dataoff, data.datasize);
        } else if (command.C.cmd == llvm::MachO::LC_SEGMENT_64) {
            addSegment(file_->getSegment64LoadCommand(command),
                       [&](unsigned index) { return file_->getSection64(command, index); });
        } else if (command.C.cmd == llvm::MachO::LC_SEGMENT) {
            addSegment(file_->getSegmentLoadCommand(command),
                       [&](unsigned index) { return file_->getSection(command, index); });
        }
    }

    template <class Command, class SectionAt>
    void addSegment(const Command& command, SectionAt sectionAt) {
        Segment segment{nameIn(command.segname), {command.vmaddr, command.vmsize}, command.fileoff};
        for (unsigned index = 0; index < command.nsects; ++index) {
            const auto section = sectionAt(index);
            const std::string name = nameIn(section.sectname);
            if (name.starts_with("__debug_")) {
                // Names are cut to 16 characters, and LLVM knows their full forms.
                const std::string bare = name.substr(2);
                image_.debugSections[file_->mapDebugSectionName(bare).str()] =
                    slice_.slice(section.offset, section.size);
            } else if (isCodeSection(section.flags)) {
                segment.code.push_back({section.addr, section.size});
            }
        }
        image_.layout.segments.push_back(std::move(segment));
    }

    Bytes slice_;
    std::unique_ptr<MachOObjectFile> file_;
    ImageContents image_;
    Bytes functionStarts_;
};

} // namespace

bool isMachO(Bytes file) {
    return isThin(file) || isFat(file);
}

std::vector<Bytes> slicesOf(Bytes file) {
    if (!isFat(file)) {
        return {file};
    }
    std::vector<Bytes> slices;
    runGuarded([&] {
        const auto fat = valueOf(llvm::object::MachOUniversalBinary::create(bufferOf(file)));
        for (const auto& entry : fat->objects()) {
            slices.push_back(file.slice(entry.getOffset(), entry.getSize()));
        }
    });
    // The slices of a fat static library are archives.
    std::erase_if(slices, [](Bytes slice) { return !isThin(slice); });
    return slices;
}

MachOHeader readMachOHeader(Bytes slice) {
    MachOHeader header;
    runGuarded([&] { header = MachOReader(slice).header(); });
    return header;
}

ImageContents readMachO(Bytes slice) {
    ImageContents contents;
    runGuarded([&] { contents = MachOReader(slice).contents(); });
    return contents;
}

} // namespace corelane::symbols
