#include "core/analysis/reports.h"

#include "core/analysis/images.h"

namespace corelane {

std::span<const ReportKind> reportKinds() {
    static constexpr std::array kKinds{
        ReportKind{"images", "Images", "The binaries of each process, and where they lay",
                   imagesReport},
    };
    return kKinds;
}

} // namespace corelane
