#pragma once

#include "services/cache/status.h"

namespace tw {

/// What a scan of lineage leaves out.
struct LineageScope {
    bool skipColumns = false;
    bool skipFields = false;

    bool isLight() const { return skipColumns || skipFields; }
    bool covers(const LineageScope& other) const {
        return (!skipColumns || other.skipColumns) && (!skipFields || other.skipFields);
    }
    int toNumber() const { return (skipColumns ? 1 : 0) + (skipFields ? 2 : 0); }
    static LineageScope fromNumber(int number) { return {(number & 1) != 0, (number & 2) != 0}; }
};

/// The last complete scan, which the stream keeps as its watermark.
struct CompleteScan {
    QString time; ///< Empty if there has been none.
    LineageScope scope;

    static CompleteScan of(const StreamStatus& status) {
        return {status.watermark.section(' ', 0, 0),
                LineageScope::fromNumber(status.watermark.section(' ', 1).toInt())};
    }
    QString toWatermark() const { return time + ' ' + QString::number(scope.toNumber()); }
};

} // namespace tw
