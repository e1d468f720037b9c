#pragma once

#include "services/domain/codec.h"

#include <QHash>
#include <QIODevice>

namespace tw {

/// Identifies a field or a set by its data source's name and its own. `source` is empty where the context implies it.
struct FieldName {
    QString source;
    QString name;

    void code(Codec& codec);
    bool operator==(const FieldName&) const = default;
};

inline size_t qHash(const FieldName& field, size_t seed = 0) {
    return qHashMulti(seed, field.source, field.name);
}

/// The parsed contents of a workbook, data source or flow file. Each input and output step of a flow is a `Source`. It
/// never holds a password. The numbers of its enums are stored in caches.
struct Document {
    struct Link {
        /// The name of a named connection; otherwise empty.
        QString name;
        QString type;
        QString server;
        QString port;
        QString database;
        QString user;
        QString file;
        QString initialSql;
        /// Other settings that select the data, such as "schema" or "warehouse".
        QMap<QString, QString> settings;

        void code(Codec& codec);
    };

    /// A table, custom SQL query or stored procedure: a leaf of a data source's joins, unions and relationships.
    struct Relation {
        enum class Type { Table, CustomSql, StoredProcedure, PublishedSource, File, Other };

        Type type = Type::Table;
        /// The table's name, as the file writes it.
        QString table;
        QString sql;
        /// The name of its `Link`.
        QString link;

        void code(Codec& codec);
    };

    /// How a field is used, from the weakest to the strongest.
    enum class Use {
        None,
        Mentioned, ///< Named only by a colour, a hierarchy, an unused set or the like.
        Needed,
    };
    /// Which kind of filter depends on a field, from the narrowest to the widest.
    enum class Applied { Nowhere, Sheet, Source };

    struct Field {
        QString name;
        /// Empty if the field has no caption.
        QString caption;
        QString datatype;
        QString formula;
        /// The comment that its author gave it.
        QString description;
        bool isHidden = false;
        bool isSet = false;
        /// The document defines the field, as a calculation, a bin, a group or a set.
        bool isDerived = false;
        /// The field is a calculation that was left empty.
        bool hasEmptyFormula = false;
        /// The field's own formula calls a user function, such as USERNAME().
        bool isUserFilter = false;
        /// The `Relation::table` and the column that it reads, if any.
        QString table;
        QString column;
        QList<FieldName> needs;
        Use use = Use::None;
        Applied applied = Applied::Nowhere;

        QString label() const { return caption.isEmpty() ? name : caption; }
        void code(Codec& codec);
    };

    /// Something that changes which rows people see, and is known only by a hash of its XML. Caches do not store it.
    struct Definition {
        enum class Type { Join, Filter, Set, Grouping, SharedFilter, Action, Blend };

        Type type = Type::Join;
        /// The name of its data source. Empty for an action.
        QString source;
        /// The name of the field, the names of the joined tables, or the definition's own name.
        QString name;
        QString digest;
        /// For a filter, a hash of just the members that it keeps.
        QString members;
    };

    struct Source {
        QString name;
        QString caption;
        /// The content URL of the published data source that it connects to, if any.
        QString contentUrl;
        bool isPublished = false;
        QList<Link> links;
        QList<Relation> relations;
        /// Its fields and its sets.
        QList<Field> fields;
        /// The fields that its keys and filters use. Every sheet on this data source depends on them.
        QStringList alwaysNeeds;
        /// Fields that sheets attribute to this data source, but that it does not declare.
        QStringList undeclared;
        /// Its extract is set to refresh incrementally. Caches do not store this.
        bool isIncremental = false;

        QString label() const { return caption.isEmpty() ? name : caption; }
        void code(Codec& codec);
    };

    struct Parameter {
        QString name;
        QString caption;
        QString datatype;
        QString value;

        void code(Codec& codec);
    };

    struct Sheet {
        enum class Type { Worksheet, Dashboard, Story };

        QString name;
        Type type = Type::Worksheet;
        bool isHidden = false;
        /// A hash of its XML, whatever the quotes and the order of attributes.
        QString definition;
        QStringList sources;
        QList<FieldName> fields;
        /// The sheets that a dashboard or a story shows.
        QStringList shows;
        /// The fields that the sheet's own filters use. Caches do not store them.
        QList<FieldName> filters;

        void code(Codec& codec);
    };

    /// A join, or a relationship between logical tables.
    struct Join {
        QString source;
        QString left;
        QString right;
        /// "inner", "left", "right", "full" or "relationship".
        QString type;
        QString condition;

        void code(Codec& codec);
    };

    struct Filter {
        FieldName field;
        /// Empty for a data source's filter.
        QString sheet;
        /// "categorical", "quantitative" or "relative-date".
        QString kind;
        /// What it keeps, in words.
        QString definition;

        void code(Codec& codec);
    };

    /// Something names a field or a set directly, whether or not that thing is itself used.
    struct DirectUse {
        FieldName field;
        /// Such as "field", "sheet" or "join". See docs/files.md.
        QString userKind;
        /// It has a `source` only if it is a field or a set.
        FieldName user;

        void code(Codec& codec);
    };

    /// What a flow writes.
    struct Output {
        /// "datasource", "table", "file" or "other".
        QString kind;
        QString name;
        /// For a data source, the name of its project.
        QString project;
        /// For a table, the parts of its full name.
        QStringList table;

        void code(Codec& codec);
    };

    /// A piece of XML that `differenceOf` has no rows for, and compares only by hash. Caches do not store it.
    struct Remainder {
        /// How messages name it: "the aliases of Orders".
        QString label;
        QString digest;
        /// It belongs to something that has a row of its own when it is added or removed.
        bool hasOwnRow = false;
        /// Names of document parts. If one of them has a row for the same data source, that row explains a change to
        /// this XML.
        QStringList explainedBy;
        QString source;
    };

    bool isWorkbook = false;
    bool isFlow = false;
    QList<Output> outputs;
    QList<Source> sources;
    QList<Parameter> parameters;
    QList<Sheet> sheets;
    QList<Join> joins;
    QList<Filter> filters;
    QList<DirectUse> uses;
    /// False for a document that was stored in a cache before joins, filters and uses were read.
    bool hasDetails = false;
    QList<Definition> definitions;
    /// Keyed so that the same piece has the same key in another version of the file.
    QHash<QString, Remainder> remainders;
    /// The fields used by filters that apply to all sheets on a data source. Caches do not store them.
    QList<FieldName> sharedFilters;

    /// The content URLs of the published data sources that the document connects to, without duplicates.
    QStringList contentUrls() const;

    void code(Codec& codec);
    QString toJson() const;
    static Document fromJson(const QString& json);
};

/// Reads a .twb, .twbx, .tds, .tdsx, .tfl or .tflx file, and no other member of a package. Throws Fault::BadInput,
/// saying what is wrong but not naming the file.
Document parseDocument(const QString& path);
/// Parses XML, or the JSON of a flow, that does not come from a file.
Document parseDocument(QIODevice& xml);
/// Like `parseDocument`, but its errors are complete messages that name the file.
Document readDocument(const QString& path);

} // namespace tw
