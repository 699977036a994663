#pragma once

#include <QImage>

/// Running out of memory should fail a job, which can say so, and not the window, which cannot.
namespace corelane::ui {

/// Throws std::bad_alloc unless the window would still have room to paint.
void requireHeadroom();

/// Under a limit on address space, keeps glibc from claiming 64 MB of it for each thread's heap.
/// Call it before any thread starts.
void shareOneHeapIfLimited();

/// Throws std::bad_alloc where QImage would be null for lack of memory.
QImage allocateImage(QSize size, QImage::Format format);

QString outOfMemoryMessage();

} // namespace corelane::ui
