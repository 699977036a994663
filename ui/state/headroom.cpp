#include "ui/state/headroom.h"

#include <QObject>

#include <sys/mman.h>
#include <sys/resource.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace corelane::ui {

void requireHeadroom() {
    // A few pictures of a large window.
    constexpr std::size_t kHeadroom = std::size_t{64} * 1024 * 1024;
    void* const start = mmap(nullptr, kHeadroom, PROT_NONE, MAP_PRIVATE | MAP_ANON, -1, 0);
    if (start == MAP_FAILED) {
        throw std::bad_alloc();
    }
    munmap(start, kHeadroom);
}

void shareOneHeapIfLimited() {
#ifdef __GLIBC__
    if (rlimit limit{}; getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY) {
        mallopt(M_ARENA_MAX, 1);
    }
#endif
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
