// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/support/thread_sanitizer.h"

#include <QCoreApplication>

#ifdef __SANITIZE_THREAD__

#include <dlfcn.h>
#include <sanitizer/tsan_interface.h>
#include <sched.h>

#include <cstdarg>

/// Clears CLONE_VM. QProcess shares the address space with its child until exec, which makes ThreadSanitizer treat this
/// process as the child and stop checking it.
extern "C" int clone(int (*entryPoint)(void*), void* stack, int flags, void* argument, ...) noexcept
{
    static const auto original = reinterpret_cast<decltype(&clone)>(dlsym(RTLD_NEXT, "clone"));
    va_list variadicArguments;
    va_start(variadicArguments, argument);
    int* const processDescriptor = va_arg(variadicArguments, int*);
    va_end(variadicArguments);
    return original(entryPoint, stack, flags & ~CLONE_VM, argument, processDescriptor, nullptr, nullptr);
}

/// Interposes Qt's implementation to add a release annotation on `receiver`, then forwards to it.
bool QMetaObject::invokeMethodImpl(QObject* receiver, QtPrivate::QSlotObjectBase* call, Qt::ConnectionType type,
                                   void* result)
{
    static const auto original =
        reinterpret_cast<bool (*)(QObject*, QtPrivate::QSlotObjectBase*, Qt::ConnectionType, void*)>(
            dlsym(RTLD_NEXT,
                  "_ZN11QMetaObject16invokeMethodImplEP7QObjectPN9QtPrivate15QSlotObjectBaseEN2Qt14ConnectionTypeEPv"));
    __tsan_release(receiver);
    return original(receiver, call, type, result);
}

void corehours::test::installQueuedCallAnnotations()
{
    struct QueuedCallFilter : QObject {
        using QObject::QObject;
        bool eventFilter(QObject* receiver, QEvent* event) override
        {
            if (event->type() == QEvent::MetaCall)
                __tsan_acquire(receiver);
            return false;
        }
    };
    qApp->installEventFilter(new QueuedCallFilter(qApp));
}

#else

void corehours::test::installQueuedCallAnnotations() {}

#endif
