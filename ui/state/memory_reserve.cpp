#include "ui/state/memory_reserve.h"

#include <QObject>

#include <sys/mman.h>

namespace corelane::ui {

std::shared_ptr<void> holdMemoryReserve() {
    // Less than the 64 MB that glibc would take for the heap of a thread.
    constexpr std::size_t kReserveSize = std::size_t{48} * 1024 * 1024;
    static std::weak_ptr<void> held;
    std::shared_ptr<void> reserve = held.lock();
    if (!reserve) {
        void* const start = mmap(nullptr, kReserveSize, PROT_NONE, MAP_PRIVATE | MAP_ANON, -1, 0);
        if (start == MAP_FAILED) {
            throw std::bad_alloc();
        }
        reserve.reset(start, [](void* address) { munmap(address, kReserveSize); });
        held = reserve;
    }
    return reserve;
}

QImage allocateImage(QSize size, QImage::Format format) {
    QImage image(size, format);
    if (image.isNull() && !size.isEmpty()) {
        throw std::bad_alloc();
    }
    return image;
}

QString outOfMemoryMessage() {
    return QObject::tr("There is not enough memory.");
}

} // namespace corelane::ui
