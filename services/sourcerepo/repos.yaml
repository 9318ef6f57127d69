generic: true

owned: [url]
outputs:
  url: https://source.developers.google.com/p/${project}/r/${id}
