#pragma once

#include "services/core/error.h"

#include <QEvent>

#include <functional>

namespace tw {

#ifdef __MINGW32__
/// MinGW frees a thread's `thread_local` storage before it runs the destructors of what is in it. Qt keeps the stack of
/// compiled regular expressions there, so a thread that has used one could crash as it ends.
inline const bool areRegularExpressionsInterpreted = qputenv("QT_ENABLE_REGEXP_JIT", "0");
#endif

/// A QCoreApplication or QApplication that reports what a slot or an event handler throws.
template <typename Base>
class ReportingApplication : public Base {
public:
    ReportingApplication(int& argc, char** argv, std::function<void(const Error&)> report)
        : Base(argc, argv), m_report(std::move(report)) {}

    bool notify(QObject* receiver, QEvent* event) override {
        try {
            return Base::notify(receiver, event);
        } catch (const std::exception& exception) {
            m_report(errorFrom(exception));
            return true;
        }
    }

private:
    std::function<void(const Error&)> m_report;
};

} // namespace tw
