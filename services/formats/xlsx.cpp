#include "services/formats/xlsx.h"

#include "services/core/error.h"
#include "services/core/text.h"
#include "services/core/wholefile.h"
#include "services/domain/record.h"

#include <QDateTime>
#include <QDir>
#include <QFile>
#include <QRegularExpression>
#include <QTemporaryDir>

#include <xlsxwriter.h>

namespace tw {
namespace {

constexpr qsizetype maxSheetRows = LXW_ROW_MAX - 1;
constexpr qsizetype maxCellCharacters = 32767;

QByteArray cellText(QString text) {
    // A spreadsheet reads _x000D_ as one character, unless its first underscore is itself written that way.
    static const QRegularExpression escape("_(?=x[0-9A-Fa-f]{4}_)");
    text.replace(escape, "_x005F_");
    if (text.size() <= maxCellCharacters) {
        return text.toUtf8();
    }
    const QString mark =
        Tr::tr(" … [Cut short: the full text has %L1 characters. Save as CSV to get all of it.]").arg(text.size());
    return (text.left(maxCellCharacters - mark.size()) + mark).toUtf8();
}

QString textOfCell(const QVariant& value) {
    return value.metaType() == QMetaType::fromType<LinkedText>() ? value.value<LinkedText>().text : plainText(value);
}

void writeCell(lxw_worksheet* sheet, lxw_row_t row, lxw_col_t column, const QVariant& value, lxw_format* timeFormat) {
    if (value.typeId() == QMetaType::Bool) {
        worksheet_write_boolean(sheet, row, column, value.toBool() ? 1 : 0, nullptr);
    } else if (value.typeId() == QMetaType::LongLong || value.typeId() == QMetaType::Double) {
        worksheet_write_number(sheet, row, column, value.toDouble(), nullptr);
    } else if (value.typeId() == QMetaType::QDateTime) {
        const QDateTime time = value.toDateTime().toLocalTime();
        worksheet_write_unixtime(sheet, row, column, time.toSecsSinceEpoch() + time.offsetFromUtc(), timeFormat);
    } else {
        const QByteArray text = cellText(textOfCell(value));
        const QByteArray address = value.value<LinkedText>().address.toEncoded();
        // A sheet holds only so many links; after that, the text stands alone.
        if (address.isEmpty() || worksheet_write_url_opt(sheet, row, column, address.constData(), nullptr,
                                                         text.constData(), nullptr) != LXW_NO_ERROR) {
            worksheet_write_string(sheet, row, column, text.constData(), nullptr);
        }
    }
}

void offerChoices(lxw_worksheet* sheet, const Table& table, const QString& key, const QStringList& words) {
    QByteArrayList texts = words.join('\n').toUtf8().split('\n');
    // Whether these point to const differs between releases of the library.
    std::vector<std::remove_pointer_t<decltype(lxw_data_validation::value_list)>> list;
    std::ranges::transform(texts, std::back_inserter(list), [](QByteArray& text) { return text.data(); });
    list.push_back(nullptr);
    lxw_data_validation validation{.validate = LXW_VALIDATION_TYPE_LIST, .value_list = list.data()};
    const auto column = lxw_col_t(table.columns.indexOf(key));
    worksheet_data_validation_range(sheet, 1, column, lxw_row_t(std::max<qsizetype>(1, table.rows.size())), column,
                                    &validation);
}

void writeSheet(lxw_workbook* book, const Sheet& content) {
    const Table& table = content.table;
    lxw_worksheet* sheet = workbook_add_worksheet(book, content.name.left(LXW_SHEETNAME_MAX).toUtf8().constData());
    lxw_format* bold = workbook_add_format(book);
    format_set_bold(bold);
    lxw_format* timeFormat = workbook_add_format(book);
    format_set_num_format(timeFormat, "yyyy-mm-dd hh:mm");
    for (qsizetype column = 0; column < table.columns.size(); ++column) {
        qsizetype widest = table.columns[column].key.size() + 3;
        for (const QVariantList& row : table.rows.mid(0, 100)) {
            widest = std::max(widest, textOfCell(row.value(column)).size());
        }
        worksheet_set_column(sheet, lxw_col_t(column), lxw_col_t(column), double(std::min<qsizetype>(widest + 1, 70)),
                             nullptr);
        worksheet_write_string(sheet, 0, lxw_col_t(column), table.columns[column].key.toUtf8().constData(), bold);
    }
    for (qsizetype row = 0; row < table.rows.size(); ++row) {
        for (qsizetype column = 0; column < table.rows[row].size(); ++column) {
            writeCell(sheet, lxw_row_t(row + 1), lxw_col_t(column), table.rows[row][column], timeFormat);
        }
    }
    for (const auto& [key, words] : content.choices.asKeyValueRange()) {
        offerChoices(sheet, table, key, words);
    }
    worksheet_freeze_panes(sheet, 1, 0);
    worksheet_autofilter(sheet, 0, 0, lxw_row_t(table.rows.size()),
                         lxw_col_t(std::max<qsizetype>(1, table.columns.size()) - 1));
}

} // namespace

void writeXlsx(const QList<Sheet>& sheets, const QString& path) {
    if (std::ranges::any_of(sheets, [](const Sheet& sheet) { return sheet.table.rows.size() > maxSheetRows; })) {
        throw Error(Fault::BadInput,
                    Tr::tr("An Excel spreadsheet holds at most %L1 rows. Save as CSV instead.").arg(maxSheetRows));
    }
    WholeFile file(path);
    const QTemporaryDir folder;
    QFile draft(folder.filePath("draft.xlsx"));
    lxw_workbook* book = workbook_new(draft.fileName().toUtf8().constData());
    for (const Sheet& sheet : sheets) {
        writeSheet(book, sheet);
    }
    if (const lxw_error error = workbook_close(book); error != LXW_NO_ERROR || !draft.open(QIODevice::ReadOnly)) {
        throw Error(Fault::Storage, Tr::tr("Cannot write the spreadsheet: %1 Check that %2 has room.")
                                        .arg(lxw_strerror(error), QDir::tempPath()));
    }
    file.write(draft.readAll());
    file.commit();
}

} // namespace tw
