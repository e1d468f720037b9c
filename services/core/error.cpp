#include "services/core/error.h"

#include "services/core/log.h"
#include "services/core/text.h"

namespace tw {

Error errorFrom(const std::exception& exception) {
    if (const auto* error = dynamic_cast<const Error*>(&exception)) {
        return *error;
    }
    // Qt wraps what a worker thread throws.
    if (const auto* wrapped = dynamic_cast<const QUnhandledException*>(&exception); wrapped && wrapped->exception()) {
        try {
            std::rethrow_exception(wrapped->exception());
        } catch (const std::exception& inner) {
            return errorFrom(inner);
        }
    }
    if (dynamic_cast<const std::bad_alloc*>(&exception) != nullptr) {
        return {Fault::Internal, Tr::tr("Tabwarden ran out of memory. Close other programs, or work on fewer items.")};
    }
    qCWarning(logApp) << "Unexpected exception:" << exception.what();
    return {Fault::Internal,
            Tr::tr("Tabwarden ran into an internal fault (%1). Please report it, and attach the diagnostics.")
                .arg(QString::fromUtf8(exception.what()))};
}

} // namespace tw
